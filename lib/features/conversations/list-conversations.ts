import { z } from "zod";
import type { ConversationRow } from "@/lib/platform/db/rows";
import { can } from "@/lib/platform/operation/actor";
import { operation } from "@/lib/platform/operation/operation";
import { on } from "../access/named-resources";
import { handleSchema } from "../field-schemas";
import { variantOf, variantSchema } from "./variant-schema";

const PAGE = 50;

export const conversationSchema = z.object({
  id: z.string(),
  title: z.string(),
  draft: z.boolean(),
  variant: variantSchema.nullable(),
  updatedAt: z.string(),
});

export function describeConversation(conversation: ConversationRow) {
  return { ...conversation, variant: variantOf(conversation), updatedAt: conversation.updatedAt.toISOString() };
}

export const listConversations = operation({
  route: {
    method: "GET",
    path: "/agents/{name}/conversations",
    summary: "Your conversations with an agent, newest first",
  },
  input: z.object({ name: handleSchema, cursor: handleSchema.optional() }),
  output: z.object({
    items: z.array(conversationSchema.extend({ waiting: z.boolean().describe("A call waits for its approval") })),
    nextCursor: z.string().nullable(),
  }),
  scopes: ["read", "run"],
  permission: on("agent", "run"),
  async handler({ context: { db, actor }, input: { cursor }, subject: agent }) {
    const rows = await db.conversation.findMany({
      where: { agentId: agent.id, ownerId: actor.id, draft: can(actor, "test", "agent", agent.id) ? undefined : false },
      include: { runs: { where: { status: "waiting" }, select: { id: true } } },
      orderBy: [{ updatedAt: "desc" }, { id: "asc" }],
      cursor: cursor ? { id: cursor } : undefined,
      take: PAGE + 1,
    });
    const items = rows.slice(0, PAGE).map((row) => ({ ...describeConversation(row), waiting: row.runs.length > 0 }));
    return { items, nextCursor: rows[PAGE]?.id ?? null };
  },
});
