import { z } from "zod";
import type { AgentRow } from "@/lib/platform/db/rows";
import { type Actor, can } from "@/lib/platform/operation/actor";
import { actorById, type WorkspaceView } from "@/lib/platform/operation/context";
import { bindingsOf, sourceNamesOf } from "../agents/agent-definition";
import type { ResolvedAgent } from "../agents/resolve-agent";
import { splitToolName } from "../integrations/tool-name";

export const partSchema = z.object({ kind: z.enum(["repository", "model", "config", "knowledge"]), name: z.string() });
type Part = z.infer<typeof partSchema> & { id: string };

export const lostAccessSchema = z.object({ author: z.string(), parts: z.array(partSchema) });

/** What an agent is made of that this person may not use. Someone who is deactivated may use nothing. */
export function unusableParts(actor: Actor | null, { steps }: ResolvedAgent): Part[] {
  if (actor?.isAdmin) return [];
  const parts = new Map<string, Part>();
  const add = (kind: Part["kind"], row?: { id: string; name: string }, name = row?.name ?? "") =>
    row && !(actor && can(actor, "use", kind, row.id)) && parts.set(row.id, { kind, id: row.id, name });
  for (const { step, scope, cards } of steps) {
    const { models, integrations, sources } = scope.references;
    add("model", models.get(step.model));
    for (const { skill } of cards) add("repository", skill?.repository);
    for (const name of sourceNamesOf(step)) add("knowledge", sources.get(name));
    for (const [tool, name] of bindingsOf(step)) {
      const { integration } = splitToolName(tool);
      const config = integrations.get(integration)?.configs.find((config) => config.name === name);
      add("config", config, `${integration}/${name}`);
    }
  }
  return [...parts.values()];
}

/** A release keeps running when its author may no longer use a part of it. This is its flag. */
export async function lostAccessOf(
  view: WorkspaceView,
  { id: agentId, liveRelease }: AgentRow,
  live: ResolvedAgent | null,
) {
  if (!live || liveRelease === null) return null;
  const where = { agentId_number: { agentId, number: liveRelease } };
  const { author, authorId } = await view.cached(`release-author:${agentId}@${liveRelease}`, () =>
    view.db.release.findUniqueOrThrow({ where, select: { author: true, authorId: true } }),
  );
  // A model, config or source that took a released one's name is no part of the release.
  const parts = unusableParts(await actorById(view, authorId), live).filter(({ kind, id }) =>
    live.steps.some(({ scope }) => scope.reaches(kind, id)),
  );
  return parts.length > 0 ? { author, parts } : null;
}
