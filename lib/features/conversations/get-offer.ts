import { z } from "zod";
import { describeOffer } from "@/lib/engine/runtime/describe-offer";
import { skillStateSchema } from "@/lib/engine/runtime/events";
import { can } from "@/lib/platform/operation/actor";
import { operation } from "@/lib/platform/operation/operation";
import { approvalSchema } from "../agents/agent-definition";
import { planRun } from "../agents/plan-run";
import { flagSchema, handleSchema } from "../field-schemas";
import { onConversation, readTranscript } from "./find-conversation";
import { onRunTarget } from "./run-target";
import { variantOf } from "./variant-schema";

export const getOffer = operation({
  route: {
    method: "GET",
    path: "/agents/{name}/offer",
    summary: "The skills and tools that the next request would offer",
  },
  input: z.object({
    name: handleSchema,
    conversationId: handleSchema.optional(),
    draft: flagSchema.optional(),
  }),
  output: z.object({
    changed: z.boolean().describe("The agent is no longer as it was at the conversation's last run"),
    steps: z.array(
      z.object({
        step: z.string(),
        model: z.string(),
        rehearsal: z.boolean(),
        skills: z.array(
          skillStateSchema.extend({ skillId: z.string().optional().describe("Set where you may use the skill") }),
        ),
        searchable: z.number(),
        tools: z.array(
          z.object({
            name: z.string(),
            description: z.string(),
            inputSchema: z.unknown(),
            /** The active skill that brought it. */
            skill: z.string().nullable(),
            builtIn: z.boolean(),
            approval: approvalSchema,
          }),
        ),
      }),
    ),
  }),
  permission: {
    name: "agent.test",
    async check(context, { name, conversationId: id, draft }) {
      // Testers may look at other people's conversations, though not continue them.
      const conversation = id ? await onConversation("read").check(context, { id }) : undefined;
      const target = await onRunTarget("test").check(context, {
        name: conversation?.agent.name ?? name,
        draft: conversation?.draft ?? draft,
      });
      return { ...target, variant: conversation && variantOf(conversation) };
    },
  },
  async handler({ context, input: { conversationId }, subject: { agent, release, variant } }) {
    const { steps, attached } = await planRun(context, agent, release, variant);
    const offers = await describeOffer(steps, conversationId ? await readTranscript(context.db, conversationId) : []);
    const idOf = (step: string, name: string) => {
      const skill = attached.get(step)?.get(name)?.skill;
      return skill && can(context.actor, "use", "repository", skill.repository.id) ? skill.id : undefined;
    };
    return {
      changed: offers.some(({ changed }) => changed),
      steps: offers.map((offer, index) => {
        return {
          ...offer,
          skills: offer.skills.map((state) => ({ ...state, skillId: idOf(offer.step, state.skill) })),
          model: steps[index]?.modelName ?? "",
          rehearsal: steps[index]?.model.provider === "rehearsal",
        };
      }),
    };
  },
});
