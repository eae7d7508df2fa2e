import { estimateTokens } from "@/lib/engine/estimate-tokens";
import type { FoundSkill } from "@/lib/engine/skill-format/types";
import { storeBlobs, storedHashes } from "@/lib/platform/blobs";
import type { Reader } from "@/lib/platform/db/database";
import { insertRows } from "@/lib/platform/db/insert-rows";
import type { RepositoryRow } from "@/lib/platform/db/rows";
import { conflict } from "@/lib/platform/errors";
import { newId } from "@/lib/platform/ids";
import type { Actor } from "@/lib/platform/operation/actor";
import type { Change } from "@/lib/platform/operation/change";
import { findGatedMoves } from "../evals/gates/label-gate";
import { findBlockedContent } from "./blocked-content";
import { type LabelMove, moveLabels } from "./move-label";
import { LATEST } from "./skill-ref";
import { fileOf } from "./stored-version";

/** Keeps each transaction short and its bytes bounded. One skill past these still goes, alone. */
const BATCH = { skills: 50, files: 400, bytes: 8 * 1024 * 1024 };

export type Publishable = Pick<FoundSkill, "manifest" | "files" | "digest" | "warnings" | "readFile">;

export interface Outcome<Skill> {
  found: Skill;
  /** Null until a new skill is published. */
  id: string | null;
  version: number;
  unchanged: boolean;
  /** Why it cannot be published here. */
  refusal?: string;
  /** A protected label that did not move, since approval was requested instead. */
  pendingLabel?: string;
  /** Why the label did not move, when it needs passing tests. */
  gateRefusal?: string;
}

export function* inBatches<Skill extends Publishable>(skills: Skill[]): Generator<Skill[]> {
  let batch: Skill[] = [];
  let files = 0;
  let bytes = 0;
  for (const skill of skills) {
    const size = skill.files.reduce((sum, file) => sum + file.size, 0);
    const full = batch.length >= BATCH.skills || files + skill.files.length > BATCH.files || bytes + size > BATCH.bytes;
    if (full && batch.length > 0) {
      yield batch;
      [batch, files, bytes] = [[], 0, 0];
    }
    batch.push(skill);
    files += skill.files.length;
    bytes += size;
  }
  if (batch.length > 0) yield batch;
}

/** What publishing would do. Content equal to the latest version's makes no new one. */
export async function planVersions<Skill extends Publishable>(db: Reader, repositoryId: string, batch: Skill[]) {
  const existing = await db.skill.findMany({
    where: { repositoryId, name: { in: batch.map(({ manifest }) => manifest.name) } },
    include: { labels: true, versions: { select: { number: true, digest: true, blockedReason: true } } },
  });
  const byName = new Map(existing.map((skill) => [skill.name, skill]));
  const blocks = await findBlockedContent(
    db,
    repositoryId,
    batch.map(({ digest }) => digest),
  );
  return batch.map((found) => {
    const { name } = found.manifest;
    const { id = null, labels = [], versions = [], archived = false } = byName.get(name) ?? {};
    const same = versions.filter(({ digest }) => digest === found.digest);
    const latest = same.find(({ number }) => labels.some((label) => label.name === LATEST && label.number === number));
    // A new number or an old name must not be a way around a block.
    const blocked = latest?.blockedReason === null ? undefined : blocks.get(found.digest);
    const closed =
      archived && !latest ? `The skill "${name}" is archived. Restore it to publish a new version.` : undefined;
    const refusal = blocked ?? closed;
    return { found, id, labels, refusal, unchanged: !!latest, version: latest?.number ?? versions.length + 1 };
  });
}

/** Reads the files that are not stored yet, outside any transaction. */
export async function readNewFiles(db: Reader, batch: Publishable[]): Promise<Map<string, Uint8Array>> {
  const stored = await storedHashes(db, hashesOf(batch));
  const blobs = new Map<string, Uint8Array>();
  for (const skill of batch) {
    for (const { hash, path } of skill.files) {
      if (!stored.has(hash) && !blobs.has(hash)) blobs.set(hash, await skill.readFile(path));
    }
  }
  return blobs;
}

interface Publication<Skill> {
  actor: Actor;
  repository: Pick<RepositoryRow, "id" | "name">;
  batch: Skill[];
  /** From `readNewFiles`. */
  blobs: Map<string, Uint8Array>;
  label?: string;
  message?: string;
  /** Publishes without a label that its tests hold back, where otherwise nothing is published. */
  skipGatedLabel?: boolean;
}

export async function storeVersions<Skill extends Publishable>(
  change: Change,
  { actor, repository, batch, blobs, label = LATEST, message = "", skipGatedLabel }: Publication<Skill>,
): Promise<Outcome<Skill>[]> {
  const { tx, revision, audit } = change;
  const planned = await planVersions(tx, repository.id, batch);
  const outcomes = planned.map((plan) => ({ ...plan, isNew: !plan.id, id: plan.id ?? newId("skl") }));
  const accepted = outcomes.filter(({ refusal }) => !refusal);
  const published = accepted.filter(({ unchanged }) => !unchanged);
  await storeFiles(
    change,
    published.map(({ found }) => found),
    blobs,
  );

  const createdAt = new Date();
  const inRepository = { repositoryId: repository.id, revision, createdAt, updatedAt: createdAt };
  await insertRows(
    tx,
    "Skill",
    published.flatMap(({ id, isNew, found }) => (isNew ? { ...inRepository, id, name: found.manifest.name } : [])),
  );
  const by = { author: actor.name, authorId: actor.id, message, createdAt };
  await insertRows(
    tx,
    "SkillVersion",
    published.map(({ id, version, found }) => ({ ...versionColumns(found), ...by, skillId: id, number: version })),
  );

  const moves: LabelMove[] = [];
  for (const { id, found, labels, version, unchanged } of accepted) {
    const skill = { id, ref: `${repository.name}/${found.manifest.name}` };
    for (const name of new Set([LATEST, label])) {
      const from = labels.find((held) => held.name === name)?.number ?? null;
      moves.push({ skill, label: name, from, to: version, cause: name === LATEST ? "publish" : "promote" });
    }
    if (!unchanged)
      audit({ action: "skill.published", subject: { id, name: skill.ref }, detail: { version, message } });
  }
  const gated = await findGatedMoves(tx, actor, moves);
  if (gated.size > 0 && !skipGatedLabel) {
    throw conflict(`"${label}" needs passing tests. Publish without it, run the version's tests, then promote it.`);
  }
  const allowed = moves.filter((move) => !gated.has(move));
  const pending = new Set([...(await moveLabels(change, actor, allowed)).keys()].map(({ skill }) => skill.id));
  const gateRefusals = new Map(Array.from(gated, ([{ skill }, refusal]) => [skill.id, refusal]));
  return outcomes.map((outcome) => ({
    ...outcome,
    pendingLabel: pending.has(outcome.id) ? label : undefined,
    gateRefusal: gateRefusals.get(outcome.id),
  }));
}

async function storeFiles({ tx }: Change, skills: Publishable[], blobs: Map<string, Uint8Array>): Promise<void> {
  const needed = new Set(hashesOf(skills));
  const assumed = [...needed].filter((hash) => !blobs.has(hash));
  if (assumed.length > 0 && (await storedHashes(tx, assumed)).size < assumed.length) {
    throw conflict("A skill that shared files with these was deleted meanwhile. Publish again.");
  }
  await storeBlobs(tx, new Map([...blobs].filter(([hash]) => needed.has(hash))));
}

const hashesOf = (skills: Publishable[]) => skills.flatMap(({ files }) => files.map(({ hash }) => hash));

export function versionColumns({ manifest, digest, warnings, ...found }: Publishable) {
  const files = JSON.stringify(found.files);
  return {
    digest,
    title: manifest.title,
    description: manifest.description,
    requiredTools: JSON.stringify(manifest.requiredTools),
    knowledge: JSON.stringify(manifest.knowledge),
    modelInvocable: manifest.modelInvocable,
    files,
    manifestHash: fileOf({ files }, "SKILL.md").hash,
    warnings: JSON.stringify(warnings),
    bodyTokens: estimateTokens(manifest.body),
  };
}
