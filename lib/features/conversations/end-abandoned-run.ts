import { closeTurn } from "@/lib/engine/runtime/close-turn";
import type { RunEvent, RunOutcome } from "@/lib/engine/runtime/events";
import { usageOfRun } from "@/lib/engine/runtime/usage";
import type { Database, Transaction } from "@/lib/platform/db/database";
import { insertRows } from "@/lib/platform/db/insert-rows";
import { messageRows, readTranscript } from "./find-conversation";
import { eventRow, readEvents } from "./logged-event";
import { closeRun } from "./run-lease";

/** A dead server may have shown events that it never stored. Their numbers must not be used again. */
const UNSTORED_EVENTS = 10_000;

/** Ends a run that no server is executing. Its text stays, and none of its calls is made again. */
export async function endAbandonedRun(
  tx: Transaction,
  run: { id: string; conversationId: string },
  lease: Parameters<typeof closeRun>[2],
  outcome: Pick<RunOutcome, "status" | "error">,
): Promise<void> {
  const past = await readEvents(tx, run.id);
  const usage = usageOfRun(past);
  if (!(await closeRun(tx, run, lease, { ...outcome, usage }))) return;
  const transcript = await readTranscript(tx, run.conversationId);
  const { entries, events } = closeTurn(transcript, past);
  const text = past.map((event) => (event.type === "text.delta" ? event.text : "")).join("");
  const first = (past.at(-1)?.seq ?? 0) + UNSTORED_EVENTS;
  const ending: RunEvent[] = [...events, { type: "run.finished", ...outcome, text, usage }];
  await insertRows(
    tx,
    "RunEvent",
    ending.map((event, index) => eventRow(run.id, { ...event, seq: first + index, at: Date.now() })),
  );
  await insertRows(tx, "Message", messageRows(run.conversationId, transcript.length, entries));
}

export async function failExpiredRuns(database: Database): Promise<void> {
  const expired = { leaseExpiresAt: { lt: new Date() } };
  const error = "The server stopped during this run. Send another message to go on.";
  for (const run of await database.read.run.findMany({ where: expired })) {
    await database.write((tx) => endAbandonedRun(tx, run, expired, { status: "failed", error }));
  }
}
