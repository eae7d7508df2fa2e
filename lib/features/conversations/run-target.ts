import { z } from "zod";
import { cannedSchema } from "@/lib/engine/runtime/events";
import type { AgentRow, RunRow } from "@/lib/platform/db/rows";
import { badRequest, conflict, notFound } from "@/lib/platform/errors";
import { demand } from "@/lib/platform/operation/actor";
import type { Context } from "@/lib/platform/operation/context";
import { on } from "../access/named-resources";
import { demandVariant } from "../agents/resolve-variant";
import { handleSchema } from "../field-schemas";
import { onConversation, onRun } from "./find-conversation";
import { type Variant, variantOf, variantSchema } from "./variant-schema";

export const runTargetInput = z.object({
  name: handleSchema,
  conversationId: handleSchema.nullish(),
  draft: z.boolean().optional(),
  variant: variantSchema.optional().describe("For testers, when a conversation starts"),
  canned: cannedSchema
    .optional()
    .describe("For testers: results that these tools give in this run, without being called"),
});

export interface RunTarget {
  agent: AgentRow;
  conversationId?: string;
  /** Null for the draft. */
  release: number | null;
  variant: Variant | null;
  canned?: Record<string, string>;
  /** The run in whose place this one starts a new conversation. */
  rerunOf?: RunRow;
}

type Input = z.infer<typeof runTargetInput> & { rerunOf?: string };

/** A conversation stays with the draft or the live release, and with the variant, that it began on. */
export function onRunTarget(permission: "run" | "test") {
  return {
    name: `agent.${permission}; agent.test for the draft, a variant or canned results`,
    async check(context: Context, input: Input): Promise<RunTarget> {
      const agent = await on("agent", permission).check(context, input);
      const { conversation, rerunOf } = await findHistory(context, input);
      if (conversation && conversation.agentId !== agent.id) {
        throw notFound(`"${agent.name}" has no conversation "${conversation.id}".`);
      }
      const draft = input.draft ?? conversation?.draft ?? false;
      if (conversation && draft !== conversation.draft) {
        throw badRequest(
          `This conversation is with the ${conversation.draft ? "draft" : "live release"}. Start a new one.`,
        );
      }
      const canned = unlessEmpty(input.canned);
      if (draft || canned) demand(context.actor, "test", "agent", agent.name, agent);
      if (!draft && agent.liveRelease === null) {
        throw conflict(
          `"${agent.name}" has no release yet. Release it, or run its draft with --draft or "draft": true.`,
        );
      }
      const release = draft ? null : agent.liveRelease;
      const variant = unlessEmpty(input.variant ?? (conversation && variantOf(conversation))) ?? null;
      if (variant) await demandVariant(context, agent, release, variant);
      return { agent, conversationId: input.conversationId ?? undefined, release, variant, canned, rerunOf };
    },
  };
}

async function findHistory(context: Context, { conversationId, rerunOf, variant }: Input) {
  if (conversationId && (rerunOf || variant)) {
    throw badRequest(
      `\`${rerunOf ? "rerunOf" : "variant"}\` starts a new conversation, so leave out \`conversationId\`.`,
    );
  }
  if (conversationId) return { conversation: await onConversation("own").check(context, { id: conversationId }) };
  if (!rerunOf) return {};
  const { run } = await onRun("read").check(context, { id: rerunOf });
  return { conversation: run.conversation, rerunOf: run };
}

function unlessEmpty<Fields extends object>(fields: Fields | null | undefined): Fields | undefined {
  return fields && Object.values(fields).some((value) => value !== undefined) ? fields : undefined;
}
