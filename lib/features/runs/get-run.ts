import { z } from "zod";
import { can } from "@/lib/platform/operation/actor";
import type { Context } from "@/lib/platform/operation/context";
import { operation } from "@/lib/platform/operation/operation";
import { idInput, onRun } from "../conversations/find-conversation";
import { runSummarySchema, summarizeRuns } from "./run-summary";

/** Sharing opens the one run. Its conversation, and every other run in it, keep their own guard. */
export const onLinkedRun = {
  name: "the conversation's owner, or agent.test; agent.run once it is shared",
  async check(context: Context, input: { id: string }) {
    const shared = await context.db.run.findFirst({
      where: { id: input.id, shared: true },
      include: { conversation: { include: { agent: true } } },
    });
    if (shared && can(context.actor, "run", "agent", shared.agentId)) return shared;
    return (await onRun("read").check(context, input)).run;
  },
};

export const getRun = operation({
  route: { method: "GET", path: "/runs/{id}", summary: "Read what a link to a run shows, without its events" },
  input: idInput,
  // The title can name a tool, which a shared link must not.
  output: runSummarySchema.omit({ title: true }).extend({
    conversationId: z.string().nullable().describe("Null for someone who may see only this run"),
    own: z.boolean(),
    canTest: z.boolean(),
    canManage: z.boolean(),
  }),
  permission: onLinkedRun,
  async handler({ context, subject: run }) {
    const [summary] = await summarizeRuns(context, [run]);
    const canTest = can(context.actor, "test", "agent", run.agentId);
    const own = run.conversation.ownerId === context.actor.id;
    return {
      ...(summary as NonNullable<typeof summary>),
      conversationId: canTest || (own && run.release !== null) ? run.conversationId : null,
      own,
      canTest,
      canManage: can(context.actor, "manage", "agent", run.agentId),
    };
  },
});
