import type { TranscriptEntry } from "@/lib/engine/runtime/transcript";
import type { Transaction } from "@/lib/platform/db/database";
import { inBatches } from "@/lib/platform/db/in-batches";
import { insertRows } from "@/lib/platform/db/insert-rows";
import { eventRow, type LoggedEvent, readEvents } from "../conversations/logged-event";

const DAY_MILLISECONDS = 24 * 60 * 60 * 1000;

const DRAWS_THE_CHAT = new Set<LoggedEvent["type"]>([
  "run.started",
  "step.started",
  "text.delta",
  "step.delta",
  "skill.activated",
  "files.written",
  "skill.withdrawn",
  "step.finished",
  "run.finished",
]);

/** A filter on runs. One that waited long for an approval is as old as its end. */
export function dueForPruning(traceDays: number) {
  const before = { lt: new Date(Date.now() - traceDays * DAY_MILLISECONDS) };
  return {
    pruned: false,
    createdAt: before,
    status: { notIn: ["running", "waiting"] },
    OR: [{ finishedAt: before }, { finishedAt: null }],
  };
}

/** Removes a run's trace detail if it is still due, and with a conversation's last run the requests that they share. */
export async function pruneRun(tx: Transaction, { id, conversationId }: { id: string; conversationId: string }) {
  const { traceDays } = await tx.workspace.findUniqueOrThrow({ where: { id: 1 } });
  if (traceDays === null) return;
  // Takes the row that a new run claims. That run either shows here, or starts after the `pruned` entry is stored.
  const idle = await tx.conversation.updateMany({
    where: { id: conversationId, openRunId: null },
    data: { openRunId: null },
  });
  const claim = await tx.run.updateMany({ where: { id, ...dueForPruning(traceDays) }, data: { pruned: true } });
  if (claim.count === 0) return;

  const events = await readEvents(tx, id);
  await tx.runEvent.deleteMany({ where: { runId: id } });
  await insertRows(
    tx,
    "RunEvent",
    withoutDetail(events).map((event) => eventRow(id, event)),
  );
  if (idle.count === 0) return;
  const runs = await tx.run.findMany({ where: { conversationId }, select: { pruned: true } });
  if (runs.every(({ pruned }) => pruned)) await pruneRequests(tx, conversationId);
}

function withoutDetail(events: LoggedEvent[]): LoggedEvent[] {
  return events
    .filter(({ type }) => DRAWS_THE_CHAT.has(type))
    .map((event) => (event.type === "step.started" ? { ...event, skills: [], searchable: 0 } : event));
}

async function pruneRequests(tx: Transaction, conversationId: string): Promise<void> {
  // The model may still ask for the later pages of a long result.
  const paged = await tx.message.findMany({ where: { conversationId, entry: { contains: '"morePages"' } } });
  const kept = new Set(
    paged.flatMap((row) => {
      const entry: TranscriptEntry = JSON.parse(row.entry);
      return (entry.kind === "result" && entry.morePages) || [];
    }),
  );
  const parts = await tx.requestPart.findMany({ where: { conversationId }, select: { hash: true } });
  const hashes = parts.flatMap(({ hash }) => (kept.has(hash) ? [] : hash));
  for (const batch of inBatches(hashes)) {
    await tx.requestPart.deleteMany({ where: { conversationId, hash: { in: batch } } });
  }
  const seq = await tx.message.count({ where: { conversationId } });
  const entry = JSON.stringify({ kind: "pruned" } satisfies TranscriptEntry);
  await insertRows(tx, "Message", [{ conversationId, seq, entry }]);
}
