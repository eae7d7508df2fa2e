import { z } from "zod";
import { demand } from "@/lib/platform/operation/actor";
import { type Change, change } from "@/lib/platform/operation/change";
import type { Context } from "@/lib/platform/operation/context";
import { operation } from "@/lib/platform/operation/operation";
import { type AgentDefinition, parseDefinition } from "../agents/agent-definition";
import { definitionChanges } from "../agents/definition-changes";
import { findLiveRelease } from "../agents/find-release";
import { causesOf, resolveCandidate } from "../agents/make-live";
import { storeRelease } from "../agents/release-agent";
import { handleSchema, itemsOf } from "../field-schemas";
import { refuseBlocked } from "./block-version";
import { onSkill, skillRefInput } from "./find-skill";
import { formatSkillRef, parseSkillRef } from "./skill-ref";

type Pin = { skill: string; at: number; from?: number[] };

export const movePins = operation({
  route: {
    method: "POST",
    path: "/skills/{ref}/pins",
    summary: "Pin these agents to this version, in their drafts and in a new release that changes nothing else",
  },
  input: skillRefInput.extend({
    agents: z.array(handleSchema).min(1).max(1000),
    from: z.array(z.number()).optional().describe("Only pins at these versions move. By default, all"),
  }),
  output: itemsOf(
    z.object({
      agent: z.string(),
      draftMoved: z.boolean(),
      /** The new release. Null when the live one had no such pin, or `problem` kept it. */
      release: z.number().nullable(),
      problem: z.string().optional(),
    }),
  ),
  permission: { ...onSkill("use"), name: "repository.use, and agent.edit on each agent" },
  handler: ({ context, input, subject: { skill, version } }) =>
    change(context, async (change) => {
      await refuseBlocked(change.tx, skill, version.number);
      const items = [];
      for (const name of new Set(input.agents)) {
        items.push(await moveAgent(context, change, name, { skill: skill.id, at: version.number, from: input.from }));
      }
      return { items };
    }),
});

async function moveAgent({ actor }: Context, change: Change, name: string, pin: Pin) {
  const { tx, audit } = change;
  const agent = demand(actor, "edit", "agent", name, await tx.agent.findUnique({ where: { name } }));
  const draft = repin(agent.draft, pin);
  if (draft) {
    const revision = agent.draftRevision + 1;
    await tx.agent.update({
      where: { id: agent.id },
      data: { draft: JSON.stringify(draft), draftRevision: revision, updatedAt: new Date() },
    });
    const { changes, ...more } = await definitionChanges(tx, agent.draft, JSON.stringify(draft));
    audit({ action: "agent.draft_saved", subject: agent, detail: { revision, ...more }, changes });
  }
  const outcome = { agent: name, draftMoved: !!draft, release: null };

  const live = await findLiveRelease(tx, agent);
  const definition = live && repin(live.definition, pin);
  if (!definition) return outcome;
  const resolved = await resolveCandidate(tx, actor, agent, definition, live);
  if (resolved.problems.length > 0) return { ...outcome, problem: causesOf(resolved.problems) };
  const message = `Moved a skill's pin to version ${pin.at}`;
  return { ...outcome, release: await storeRelease(change, actor, agent, resolved, message) };
}

/** Null when nothing in it is pinned to another version of the skill. */
function repin(stored: string, pin: Pin): AgentDefinition | null {
  const definition = parseDefinition(stored);
  const pinned = definition.steps
    .flatMap(({ skills }) => skills)
    .filter(({ ref }) => {
      const { skill, at } = parseSkillRef(ref);
      return skill === pin.skill && typeof at === "number" && at !== pin.at && (pin.from?.includes(at) ?? true);
    });
  for (const attachment of pinned) attachment.ref = formatSkillRef(pin);
  return pinned.length > 0 ? definition : null;
}
