import { join, raw } from "@prisma/client/runtime/client";
import type { WorkFile } from "@/lib/engine/runtime/events";
import { entriesOf } from "@/lib/engine/runtime/read-transcript";
import { filesEver } from "@/lib/engine/runtime/work-folder";
import type { Transaction } from "@/lib/platform/db/database";
import { inBatches } from "@/lib/platform/db/in-batches";
import { insertRows } from "@/lib/platform/db/insert-rows";
import type { RunRow } from "@/lib/platform/db/rows";
import { newId } from "@/lib/platform/ids";
import { messageRows, readTranscript } from "./find-conversation";
import { parseEvent } from "./logged-event";

/** Gives a new conversation all that came before a run. It is a copy, so that either can be deleted. */
export async function copyHistory(
  tx: Transaction,
  before: RunRow,
  conversationId: string,
  attached: WorkFile[],
): Promise<void> {
  const source = before.conversationId;
  const history = (await readTranscript(tx, source)).slice(0, before.firstEntry);
  // Only what the history names, so that what was edited out goes when the original is deleted.
  const copyNamed = async (table: "WorkBlob" | "RequestPart", column: "bytes" | "text", hashes: string[]) => {
    for (const batch of inBatches([...new Set(hashes)])) {
      await tx.$executeRaw`
        INSERT INTO ${raw(`"${table}" ("conversationId", "hash", "${column}")`)}
        SELECT ${conversationId}, "hash", ${raw(`"${column}" FROM "${table}"`)}
        WHERE "conversationId" = ${source} AND "hash" IN (${join(batch)})`;
    }
  };
  await copyNamed(
    "WorkBlob",
    "bytes",
    [...filesEver(history), ...attached].map(({ hash }) => hash),
  );
  await copyNamed("RequestPart", "text", [
    ...entriesOf(history, "request").flatMap(({ stored }) => stored),
    ...entriesOf(history, "result").flatMap(({ morePages = [] }) => morePages),
  ]);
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
  await insertRows(tx, "Message", messageRows(conversationId, 0, [...history, { kind: "rerun" }]));
}
