import type { TranscriptEntry } from "@/lib/engine/runtime/transcript";
import type { Transaction } from "@/lib/platform/db/database";
import type { RunRow } from "@/lib/platform/db/rows";
import { newId } from "@/lib/platform/ids";
import { parseEvent } from "./logged-event";

/** Gives a new conversation all that came before a run. It is a copy, so that either can be deleted. */
export async function copyHistory(tx: Transaction, before: RunRow, conversationId: string): Promise<void> {
  const source = before.conversationId;
  await tx.$executeRaw`
    INSERT INTO "WorkBlob" ("conversationId", "hash", "bytes")
    SELECT ${conversationId}, "hash", "bytes" FROM "WorkBlob" WHERE "conversationId" = ${source}`;
  const runs = await tx.run.findMany({
    where: { conversationId: source, createdAt: { lt: before.createdAt } },
    include: { events: { where: { seq: 1 } } },
  });
  if (runs.length === 0) return;
  for (const { events, ...run } of runs) {
    const runId = newId("run");
    const data = { ...run, id: runId, conversationId, copied: true, shared: false, offerHash: null };
    await tx.run.create({ data, select: { id: true } });
    const [started] = events.map((row) => JSON.stringify({ ...parseEvent(row), runId, conversationId }));
    await tx.$executeRaw`
      INSERT INTO "RunEvent" ("runId", "seq", "data")
      SELECT ${runId}, "seq", CASE "seq" WHEN 1 THEN ${started} ELSE "data" END FROM "RunEvent" WHERE "runId" = ${run.id}`;
  }
  await tx.$executeRaw`
    INSERT INTO "Message" ("conversationId", "seq", "entry")
    SELECT ${conversationId}, "seq", "entry" FROM "Message" WHERE "conversationId" = ${source} AND "seq" < ${before.firstEntry}`;
  await tx.$executeRaw`
    INSERT INTO "RequestPart" ("conversationId", "hash", "text")
    SELECT ${conversationId}, "hash", "text" FROM "RequestPart" WHERE "conversationId" = ${source}`;
  const entry = JSON.stringify({ kind: "rerun" } satisfies TranscriptEntry);
  await tx.message.create({ data: { conversationId, seq: before.firstEntry, entry } });
}
