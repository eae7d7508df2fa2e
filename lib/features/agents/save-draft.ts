import { z } from "zod";
import type { AgentRow } from "@/lib/platform/db/rows";
import { conflict } from "@/lib/platform/errors";
import { change } from "@/lib/platform/operation/change";
import type { Context } from "@/lib/platform/operation/context";
import { operation } from "@/lib/platform/operation/operation";
import { on } from "../access/named-resources";
import { handleSchema, saved } from "../field-schemas";
import { refuseUnlistedAgent } from "../review/refuse-unlisted-agent";
import { type AgentDefinition, definitionSchema, parseDefinition } from "./agent-definition";
import { recordUses } from "./agent-uses";
import { definitionChanges } from "./definition-changes";
import { prepareDraft } from "./prepare-draft";

export const saveDraft = operation({
  route: { method: "PUT", path: "/agents/{name}/draft", summary: "Save an agent's draft" },
  input: z.object({
    name: handleSchema,
    draft: definitionSchema,
    revision: z
      .number()
      .optional()
      .describe("The revision that was edited; a stale one is a conflict. Without it the draft is replaced, and kept"),
  }),
  output: saved.extend({ revision: z.number() }),
  permission: on("agent", "edit"),
  handler: ({ context, input, subject }) => storeDraft(context, subject, input),
});

export async function storeDraft(
  context: Context,
  { id, trialOfId }: AgentRow,
  input: { draft: AgentDefinition; revision?: number; restoredRelease?: number },
) {
  if (trialOfId) throw conflict("This agent only tries a skill's draft, and is set up from the skill editor.");
  const definition = await prepareDraft(context, input.draft);
  const draft = JSON.stringify(definition);
  const { actor } = context;
  const outcome = await change(context, async ({ tx, audit }) => {
    const agent = await tx.agent.findUniqueOrThrow({ where: { id } });
    if (agent.draft === draft && agent.draftEditorId === actor.id)
      return { id, changed: false, revision: agent.draftRevision };
    const keep = (draft: string, cause: "conflict" | "replaced") =>
      tx.keptDraft.create({ data: { agentId: id, draft, cause, actor: actor.name } });

    if (agent.draft !== draft && input.revision === undefined) await keep(agent.draft, "replaced");
    else if (agent.draft !== draft && input.revision !== agent.draftRevision) {
      await keep(draft, "conflict");
      audit({ action: "agent.draft_conflicted", subject: agent });
      return null;
    }
    await refuseUnlistedAgent(tx, id, definition, parseDefinition(agent.draft));
    const revision = agent.draftRevision + 1;
    await tx.agent.update({
      where: { id },
      data: { draft, draftRevision: revision, draftEditorId: actor.id, updatedAt: new Date() },
    });
    await recordUses(tx, id, false, definition);
    const { changes, ...more } = await definitionChanges(tx, agent.draft, draft);
    audit({
      action: "agent.draft_saved",
      subject: agent,
      detail: { revision, restoredRelease: input.restoredRelease, ...more },
      changes,
    });
    return { id, changed: true, revision };
  });
  if (outcome) return outcome;
  throw conflict("This draft was changed elsewhere since you opened it. Your version was kept under earlier drafts.");
}
