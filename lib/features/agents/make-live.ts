import type { Reader } from "@/lib/platform/db/database";
import type { AgentRow } from "@/lib/platform/db/rows";
import type { Actor } from "@/lib/platform/operation/actor";
import type { Change } from "@/lib/platform/operation/change";
import { releaseGateProblems } from "../evals/gates/release-gate";
import { withPolicyFaults } from "../review/policy-faults";
import { type AgentDefinition, parseDefinition } from "./agent-definition";
import { recordUses } from "./agent-uses";
import { definitionChanges } from "./definition-changes";
import { findLiveRelease } from "./find-release";
import type { Problem } from "./problems";
import { reachOf, resolveDefinition } from "./resolve-agent";

/**
 * A definition as it stands for someone who would make it live: under their use grants and the repositories' policies.
 * One that comes from a release reaches only the models, configs and sources that it was released with.
 */
export async function resolveUngated(
  db: Reader,
  actor: Actor,
  agent: AgentRow,
  definition: AgentDefinition,
  source?: { ids: string },
) {
  const released: string[] | undefined = source && JSON.parse(source.ids);
  const mayUse = reachOf(actor);
  const resolved = await resolveDefinition(
    db,
    definition,
    (kind, id) => mayUse(kind, id) && (kind === "repository" || (released?.includes(id) ?? true)),
  );
  return withPolicyFaults(db, agent.id, resolved);
}

/** The same for a new release, which also has to pass the tests that its agent requires. */
export async function resolveCandidate(...candidate: Parameters<typeof resolveUngated>) {
  const [db, , agent] = candidate;
  const resolved = await resolveUngated(...candidate);
  return { ...resolved, problems: [...resolved.problems, ...(await releaseGateProblems(db, agent, resolved))] };
}

export function causesOf(problems: Problem[]): string {
  return [...new Set(problems.map(({ message, link }) => (link ? `${message} (See ${link})` : message)))].join(" ");
}

export async function makeLive(
  { tx, audit }: Change,
  actor: Actor,
  agent: AgentRow,
  { number, definition, message }: { number: number; definition: string; message: string },
  cause: "release" | "rollback",
) {
  const { id: agentId, liveRelease: from } = agent;
  const live = await findLiveRelease(tx, agent);
  await tx.agent.update({ where: { id: agentId }, data: { liveRelease: number, updatedAt: new Date() } });
  await tx.releaseMove.create({ data: { agentId, fromNumber: from, toNumber: number, cause, actor: actor.name } });
  await recordUses(tx, agentId, true, parseDefinition(definition));
  const { changes, ...more } = await definitionChanges(tx, live?.definition, definition);
  const about = cause === "release" ? { message: message || undefined } : { from };
  const action = cause === "release" ? "agent.released" : "agent.rolled_back";
  audit({ action, subject: agent, detail: { release: number, ...about, ...more }, changes });
}
