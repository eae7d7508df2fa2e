import type { Reader } from "@/lib/platform/db/database";
import type { AgentRow } from "@/lib/platform/db/rows";
import { type Actor, can, loadActor } from "@/lib/platform/operation/actor";
import { actorById, type WorkspaceView } from "@/lib/platform/operation/context";
import { unusableParts } from "../access/lost-access";
import { trialSkill } from "../drafts/trial-skill";
import { withPolicyFaults } from "../review/policy-faults";
import { formatSkillRef, parseSkillRef } from "../skills/skill-ref";
import { type AgentDefinition, parseDefinition } from "./agent-definition";
import { type TrialSkill, unsafeLoadReferences } from "./load-references";
import type { Problem } from "./problems";
import type { Reach } from "./resolve-binding";
import { problemsOf, type ResolvedStep, resolveStep } from "./resolve-step";

export interface ResolvedAgent {
  definition: AgentDefinition;
  steps: ResolvedStep[];
  problems: Problem[];
}

export async function resolveDefinition(
  db: Reader,
  definition: AgentDefinition,
  reaches: Reach,
  trial?: TrialSkill,
): Promise<ResolvedAgent> {
  const references = await unsafeLoadReferences(db, definition, trial);
  const names = definition.steps.map(({ name }) => name);
  const steps = definition.steps.map((step, index) =>
    resolveStep({ references, reaches, step }, names.slice(0, index)),
  );
  return { definition, steps, problems: steps.flatMap(problemsOf) };
}

export function reachOf(actor: Actor | null): Reach {
  return (kind, id) => actor !== null && can(actor, "use", kind, id);
}

/** The draft, when `release` is null. Labels and configs are as they stand at this request. */
export async function resolveAgent(
  view: WorkspaceView,
  agent: AgentRow,
  release: number | null,
): Promise<ResolvedAgent> {
  // A skill's draft changes without the caches hearing of it.
  if (agent.trialOfId) return resolveStored(view, agent, null);
  // One entry per draft, or each autosave would leave a copy behind.
  const byDraft = await view.cachedForParts(
    `resolved:${agent.id}@${release}`,
    async () => new Map<number, Promise<ResolvedAgent>>(),
  );
  const draftRevision = release === null ? agent.draftRevision : 0;
  const resolved = byDraft.get(draftRevision) ?? resolveStored(view, agent, release);
  byDraft.clear();
  byDraft.set(draftRevision, resolved);
  resolved.catch(() => byDraft.delete(draftRevision));
  return resolved;
}

/** Uncached. A tester's variant gives another definition, and may reach one more model or repository. */
export async function resolveStored(
  view: WorkspaceView,
  agent: AgentRow,
  release: number | null,
  varied?: { definition: AgentDefinition; alsoReaches?: string },
): Promise<ResolvedAgent> {
  const resolve = (stored: string, reaches: Reach, trial?: TrialSkill) =>
    resolveDefinition(
      view.db,
      varied?.definition ?? parseDefinition(stored),
      (kind, id) => id === varied?.alsoReaches || reaches(kind, id),
      trial,
    );
  if (release === null) {
    const editor = await actorById(view, agent.draftEditorId);
    const trial = agent.trialOfId ? await trialSkill(view.db, editor, agent.trialOfId) : undefined;
    const draft = await resolve(agent.draft, reachOf(editor), trial);
    return agent.trialOfId ? draft : withPolicyFaults(view.db, agent.id, draft);
  }
  const where = { agentId_number: { agentId: agent.id, number: release } };
  const { definition, ids } = await view.db.release.findUniqueOrThrow({ where });
  // By ID, so that a deleted model, config or source is not replaced by someone else's of the same name.
  const released = new Set<string>(JSON.parse(ids));
  return resolve(definition, (kind, id) => kind === "repository" || released.has(id));
}

/** The columns of a release. It pins every attachment that names no label. */
export function snapshotOf({ definition, steps }: ResolvedAgent): { definition: string; ids: string } {
  const pinned = steps.map(({ step, cards }) => ({
    ...step,
    skills: cards.map(({ attachment, version }) => {
      const { skill, at } = parseSkillRef(attachment.ref);
      return { ...attachment, ref: formatSkillRef({ skill, at: at ?? version?.number ?? null }) };
    }),
  }));
  const ids = steps.flatMap(({ model, tools, cards }) => [
    model?.id,
    ...[...tools, ...cards.flatMap(({ bindings }) => bindings)].map(({ bound }) => bound?.config.id),
    ...cards.flatMap(({ sources }) => sources).map(({ bound }) => bound?.id),
  ]);
  return {
    definition: JSON.stringify({ ...definition, steps: pinned }),
    ids: JSON.stringify([...new Set(ids.filter(Boolean))].sort()),
  };
}

/** Whether releasing would change nothing. It would, if the live release is flagged for what its author may not use. */
export async function isLive(db: Reader, agent: AgentRow, draft: ResolvedAgent): Promise<boolean> {
  const where = { agentId: agent.id, number: agent.liveRelease ?? 0, ...snapshotOf(draft) };
  const same = await db.release.findFirst({ where, select: { authorId: true } });
  return same !== null && unusableParts(await loadActor(db, same.authorId), draft).length === 0;
}
