import { z } from "zod";
import { operation } from "@/lib/platform/operation/operation";
import { filterEvent, sightOf } from "./filter-event";
import { idInput, onConversation } from "./find-conversation";
import { conversationSchema, describeConversation } from "./list-conversations";
import { joinDeltas, loggedEventSchema, parseEvent } from "./logged-event";

export const getConversation = operation({
  route: {
    method: "GET",
    path: "/conversations/{id}",
    summary: "Read a conversation: its runs, with their stored events",
  },
  input: idInput,
  output: conversationSchema.extend({
    agent: z.string(),
    /** Only its owner can continue it. */
    own: z.boolean(),
    runs: z.array(
      z.object({ id: z.string(), status: z.string(), pruned: z.boolean(), events: z.array(loggedEventSchema) }),
    ),
  }),
  scopes: ["read", "run"],
  permission: onConversation("read"),
  async handler({ context: { db, actor }, subject: conversation }) {
    const runs = await db.run.findMany({
      where: { conversationId: conversation.id },
      include: { events: { orderBy: { seq: "asc" } } },
      orderBy: { createdAt: "asc" },
    });
    return {
      ...describeConversation(conversation),
      agent: conversation.agent.name,
      own: conversation.ownerId === actor.id,
      runs: runs.map((run) => {
        const sight = sightOf(actor, conversation.agentId, run);
        return { ...run, events: joinDeltas(run.events.flatMap((row) => filterEvent(sight, parseEvent(row)) ?? [])) };
      }),
    };
  },
});
