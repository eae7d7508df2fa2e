import { z } from "zod";
import type { Transcript } from "@/lib/engine/runtime/transcript";
import type { Reader } from "@/lib/platform/db/database";
import type { AgentRow, ConversationRow } from "@/lib/platform/db/rows";
import { forbidden, notFound } from "@/lib/platform/errors";
import { type Actor, can, demand } from "@/lib/platform/operation/actor";
import type { Context } from "@/lib/platform/operation/context";
import { handleSchema } from "../field-schemas";

export const idInput = z.object({ id: handleSchema });

/** A conversation is for its owner, and for the agent's testers and editors to read. */
type Need = "read" | "own";
const NEEDS: Record<Need, string> = {
  read: "the conversation's owner, or agent.test",
  own: "the conversation's owner",
};

function admit<Row extends ConversationRow & { agent: AgentRow }>(
  actor: Actor,
  need: Need,
  conversation: Row | null | undefined,
  missing: string,
): Row {
  const owns = conversation?.ownerId === actor.id;
  if (!conversation || !can(actor, owns ? "run" : "test", "agent", conversation.agentId)) throw notFound(missing);
  if (need === "own" && !owns) throw forbidden("Only the person who started this conversation can do that.");
  if (conversation.draft) demand(actor, "test", "agent", conversation.agent.name, conversation.agent);
  return conversation;
}

export function onConversation(need: Need) {
  return {
    name: NEEDS[need],
    async check({ db, actor }: Context, { id }: { id: string }) {
      const conversation = await db.conversation.findUnique({ where: { id }, include: { agent: true } });
      return admit(actor, need, conversation, `There is no conversation "${id}".`);
    },
  };
}

export function onRun(need: Need) {
  return {
    name: NEEDS[need],
    async check({ db, actor }: Context, { id }: { id: string }) {
      const run = await db.run.findUnique({ where: { id }, include: { conversation: { include: { agent: true } } } });
      const { agent } = admit(actor, need, run?.conversation, `There is no run "${id}".`);
      return { run: run as NonNullable<typeof run>, agent };
    },
  };
}

export async function readTranscript(db: Reader, conversationId: string): Promise<Transcript> {
  const messages = await db.message.findMany({
    where: { conversationId },
    select: { entry: true },
    orderBy: { seq: "asc" },
  });
  return messages.map(({ entry }) => JSON.parse(entry));
}

export function messageRows(conversationId: string, firstSeq: number, entries: Transcript) {
  return entries.map((entry, index) => ({ conversationId, seq: firstSeq + index, entry: JSON.stringify(entry) }));
}

export async function readPart(db: Reader, conversationId: string, hash: string): Promise<string> {
  return (await db.requestPart.findUniqueOrThrow({ where: { conversationId_hash: { conversationId, hash } } })).text;
}
