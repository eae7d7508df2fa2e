import { z } from "zod";
import { notFound } from "@/lib/platform/errors";
import type { Context } from "@/lib/platform/operation/context";
import { operation } from "@/lib/platform/operation/operation";
import { on } from "../../access/named-resources";
import { resolveAgent } from "../../agents/resolve-agent";
import type { ResolvedStep } from "../../agents/resolve-step";
import { handleSchema } from "../../field-schemas";
import { onSkill } from "../../skills/find-skill";
import { findOverlap, NO_OVERLAP, overlapSchema } from "./find-overlap";
import { Rivals } from "./rivals";

/** Each card of a step asks, so they share one index for as long as the resolved draft is cached. */
const byStep = new WeakMap<ResolvedStep, Promise<Rivals>>();

async function rivalsIn({ cards }: ResolvedStep): Promise<Rivals> {
  const rivals = new Rivals();
  await rivals.update(
    cards.flatMap(({ attachment, skill, version }) =>
      skill && version?.modelInvocable && !attachment.preload
        ? { id: skill.id, repositoryId: skill.repository.id, name: skill.name, description: version.description }
        : [],
    ),
  );
  return rivals;
}

export const overlapInStep = operation({
  route: {
    method: "GET",
    path: "/agents/{name}/overlap",
    summary: "The skills of a draft's step that a skill competes with, among those that you may read",
  },
  input: z.object({
    name: handleSchema,
    step: handleSchema,
    skill: handleSchema.describe("A version, which need not be attached"),
  }),
  output: overlapSchema,
  permission: {
    name: "agent.test, and repository.read for the skill",
    check: async (context: Context, input: { name: string; skill: string }) => ({
      agent: await on("agent", "test").check(context, input),
      ...(await onSkill("read").check(context, { ref: input.skill })),
    }),
  },
  async handler({ context, input, subject: { agent, skill, version } }) {
    const { steps } = await resolveAgent(context, agent, null);
    const step = steps.find(({ step }) => step.name === input.step);
    if (!step) throw notFound(`The agent "${agent.name}" has no step "${input.step}".`);
    const preloaded = step.cards.some((card) => card.skill?.id === skill.id && card.attachment.preload);
    if (preloaded || !version.modelInvocable) return NO_OVERLAP;
    const rivals = byStep.get(step) ?? rivalsIn(step);
    byStep.set(step, rivals);
    return findOverlap(context, await rivals, { id: skill.id, name: skill.name, description: version.description });
  },
});
