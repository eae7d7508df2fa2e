import { insertRows } from "@/lib/platform/db/insert-rows";
import { conflict } from "@/lib/platform/errors";
import type { Actor } from "@/lib/platform/operation/actor";
import type { Change } from "@/lib/platform/operation/change";
import { findGatedMoves } from "../evals/gates/label-gate";
import { requestApprovals } from "../review/request-approvals";

export interface LabelMove {
  skill: { id: string; ref: string };
  label: string;
  from: number | null;
  to: number;
  cause: "publish" | "promote" | "rollback";
  /** Set only by the approval of this very move. */
  approved?: true;
}

/**
 * The one place where labels move. It takes many moves at once, since an import makes thousands.
 * Returns those that wait for approval instead, each with its request's ID.
 */
export async function moveLabels(change: Change, actor: Actor, wanted: LabelMove[]): Promise<Map<LabelMove, string>> {
  // Both when approval is asked for and when it is given, since tests may fail in between.
  const [refusal] = (await findGatedMoves(change.tx, actor, wanted)).values();
  if (refusal) throw conflict(refusal);
  const promotions = wanted.filter(({ cause, approved }) => cause === "promote" && !approved);
  const pending = await requestApprovals(change, actor, promotions);
  const moves = wanted.filter((move) => move.from !== move.to && !pending.has(move));
  await storeMoves(change, actor, moves);
  return pending;
}

async function storeMoves({ tx, revision, audit }: Change, actor: Actor, moves: LabelMove[]): Promise<void> {
  if (moves.length === 0) return;
  await insertRows(
    tx,
    "Label",
    moves.flatMap(({ skill, label, from, to }) => (from ? [] : { skillId: skill.id, name: label, number: to })),
  );
  for (const { skill, label, from, to } of moves) {
    if (from)
      await tx.label.update({ where: { skillId_name: { skillId: skill.id, name: label } }, data: { number: to } });
  }
  const by = { actor: actor.handle, at: new Date() };
  await insertRows(
    tx,
    "LabelMove",
    moves.map(({ skill, label, from, to, cause }) => ({
      ...by,
      skillId: skill.id,
      label,
      fromNumber: from,
      toNumber: to,
      cause,
    })),
  );
  await tx.skill.updateMany({
    where: { id: { in: moves.map(({ skill }) => skill.id) } },
    data: { revision, updatedAt: new Date() },
  });
  for (const { skill, label, from, to, cause } of moves) {
    // The move of `latest` is part of `skill.published`.
    if (cause === "publish") continue;
    audit({
      action: cause === "promote" ? "skill.promoted" : "skill.rolled_back",
      subject: { id: skill.id, name: skill.ref },
      detail: { label, from, version: to },
      changes: { [`label ${label}`]: { before: from, after: to } },
    });
  }
}
