import { z } from "zod";
import { badRequest, conflict } from "@/lib/platform/errors";
import { newId } from "@/lib/platform/ids";
import { change } from "@/lib/platform/operation/change";
import { operation } from "@/lib/platform/operation/operation";
import { definitionSchema, parseDefinition } from "../agents/agent-definition";
import { defaultModel } from "../agents/create-agent";
import { demandSources, prepareDraft } from "../agents/prepare-draft";
import { nameSchema } from "../field-schemas";
import { toolNameSchema } from "../integrations/tool-name";
import { blockOn, readDraft } from "./draft-content";
import { draftInput, onDraft } from "./find-draft";

export const tryDraft = operation({
  route: {
    method: "POST",
    path: "/drafts/{id}/trial",
    summary: "Set up your unlisted agent whose only skill is this draft",
  },
  input: draftInput.extend({
    model: nameSchema.optional(),
    bindings: z.record(toolNameSchema, nameSchema.nullable()).optional().describe("Changes to the bindings"),
    knowledge: z.record(nameSchema, nameSchema.nullable()).optional().describe("Changes to the knowledge sources"),
  }),
  output: z.object({ agent: z.string(), model: z.string(), revision: z.number() }),
  permission: onDraft,
  async handler({ context, input, subject: draft }) {
    const { db, actor } = context;
    const content = await readDraft(db, draft);
    if ("error" in content) throw badRequest(`The draft cannot be tried yet. ${content.error}`);
    const blocked = await blockOn(db, draft);
    if (blocked) throw conflict(`The draft cannot be tried until it is changed. ${blocked}`);
    const own = { where: { trialOfId: draft.id, creatorId: actor.id } };
    const before = (await db.agent.findFirst(own).then((agent) => agent && parseDefinition(agent.draft)))?.steps[0];
    const model = input.model ?? before?.model ?? (await defaultModel(context));
    const bindings = choicesFor(content.manifest.requiredTools, { ...before?.skills[0]?.bindings, ...input.bindings });
    const knowledge = choicesFor(content.manifest.knowledge, { ...before?.skills[0]?.knowledge, ...input.knowledge });
    const definitionWith = (step: object) => definitionSchema.parse({ steps: [{ name: "try", model, ...step }] });
    // Only for its check of the actor's grants on the model and the configs.
    await prepareDraft(context, definitionWith({ tools: bindings }));
    // An earlier choice that is no longer shared shows as a problem, where another can be made.
    await demandSources(context, Object.values(input.knowledge ?? {}));
    const definition = JSON.stringify(definitionWith({ skills: [{ ref: draft.id, bindings, knowledge }] }));

    return change(context, async ({ tx, audit }) => {
      const existing = await tx.agent.findFirst(own);
      const id = existing?.id ?? newId("agt");
      const agent = await tx.agent.upsert({
        where: { id },
        create: { ...own.where, id, name: `try-${id.slice(4)}`, draft: definition, draftEditorId: actor.id },
        update: existing?.draft === definition ? {} : { draft: definition, draftRevision: { increment: 1 } },
      });
      if (!existing)
        await tx.grant.create({ data: { kind: "agent", resourceId: id, grantee: actor.id, role: "tester" } });
      if (existing?.draft !== definition) audit({ action: "draft.tried", subject: draft.audited });
      return { agent: agent.name, model, revision: agent.draftRevision };
    });
  },
});

function choicesFor(declared: string[], choices: Record<string, string | null>) {
  const chosen = new Map(Object.entries(choices));
  return Object.fromEntries(declared.map((name) => [name, chosen.get(name) ?? null]));
}
