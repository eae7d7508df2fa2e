import { z } from "zod";
import { EVALS_PATH } from "@/lib/engine/evals/behaviour/evals-path";
import type { Reader } from "@/lib/platform/db/database";
import type { VersionRow } from "@/lib/platform/db/rows";
import { type Actor, can } from "@/lib/platform/operation/actor";
import { gatedLabelsOf } from "../../repositories/policy";
import type { LabelMove } from "../../skills/move-label";
import { hasBehaviourTests } from "../behaviour/has-behaviour-tests";
import { type Evidence, type FinishedRun, type GatedKind, unsafeLoadEvidence } from "./test-evidence";
import { testsPath } from "./tests-path";

export const gateCheckSchema = z.object({
  kind: z.enum(["trigger", "behaviour"]),
  outcome: z.enum(["passed", "failed", "missing"]),
  message: z.string(),
});

type GateCheck = z.infer<typeof gateCheckSchema>;
type Candidate = Pick<VersionRow, "skillId" | "number" | "digest" | "files" | "modelInvocable">;

/** For each kind of test, the newest run in every step where it was run, or else why none counts. */
export function checkVersion(evidence: Evidence, viewer: Actor, version: Candidate): GateCheck[] {
  const kinds: GatedKind[] = [];
  if (version.modelInvocable) kinds.push("trigger");
  if (hasBehaviourTests(version)) kinds.push("behaviour");
  if (kinds.length === 0) {
    const message = `Only a person can activate it, so it has no trigger to test. Give it behaviour tests in ${EVALS_PATH}.`;
    return [{ kind: "behaviour", outcome: "missing", message }];
  }
  const checks = kinds.flatMap((kind): GateCheck[] => {
    const { counted, whyNone, outdated } = evidence.runsOf(version, kind);
    if (counted.length === 0) return [{ kind, outcome: "missing", message: `Its ${kind} tests ${whyNone}.` }];
    const newest = new Map([...counted, ...outdated].toReversed().map((run) => [`${run.agentId} ${run.step}`, run]));
    // Changing the cases does not undo a failure: only a new run there does.
    const standing = [...newest.values()].filter((run) => counted.includes(run) || !run.passed);
    return standing.map((run) => {
      const outcome = run.passed ? "passed" : "failed";
      return { kind, outcome, message: `Its ${kind} tests ${outcome} in ${placeOf(viewer, run)}.` };
    });
  });
  // Agents that go unnamed would repeat one sentence.
  return [...new Map(checks.map((check) => [check.message, check])).values()];
}

function placeOf(viewer: Actor, { agentId, agent, step }: FinishedRun): string {
  return can(viewer, "test", "agent", agentId)
    ? `the step "${step}" of "${agent.name}"`
    : "an agent that you may not test";
}

/** Why a gated label cannot go to this version. Undefined when it can. */
export function refusalOf(evidence: Evidence, viewer: Actor, skill: string, label: string, version: Candidate) {
  const causes = checkVersion(evidence, viewer, version).flatMap(({ outcome, message }) =>
    outcome === "passed" ? [] : message,
  );
  if (causes.length === 0) return undefined;
  const rule = `"${label}" needs passing tests, so it cannot move to version ${version.number} of ${skill}.`;
  return `${rule} ${causes.join(" ")} See ${testsPath(skill, version.number)}`;
}

/** The moves that a repository's gate stops, each with the reason. */
export async function findGatedMoves(db: Reader, viewer: Actor, moves: LabelMove[]): Promise<Map<LabelMove, string>> {
  const forward = moves.filter(({ cause, from, to }) => cause === "promote" && from !== to);
  if (forward.length === 0) return new Map();
  const skills = await db.skill.findMany({
    where: { id: { in: forward.map(({ skill }) => skill.id) }, repository: { requireTests: true } },
    include: { repository: true, versions: { where: { number: { in: forward.map(({ to }) => to) } } } },
  });
  const evidence = await unsafeLoadEvidence(
    db,
    skills.map(({ id }) => id),
  );
  const gated = new Map<LabelMove, string>();
  for (const move of forward) {
    const skill = skills.find(({ id }) => id === move.skill.id);
    if (!skill || !gatedLabelsOf(skill.repository).includes(move.label)) continue;
    const version = skill.versions.find(({ number }) => number === move.to);
    if (!version) throw new Error(`${move.skill.ref} has no version ${move.to} to promote.`);
    const refusal = refusalOf(evidence, viewer, move.skill.ref, move.label, version);
    if (refusal) gated.set(move, refusal);
  }
  return gated;
}
