import { setTimeout as sleep } from "node:timers/promises";
import { eventIterator, withEventMeta } from "@orpc/server";
import { badRequest } from "@/lib/platform/errors";
import { operation } from "@/lib/platform/operation/operation";
import type { Platform } from "@/lib/platform/platform";
import { onLinkedRun } from "../runs/get-run";
import { filterEvent, type Sight, sightOf } from "./filter-event";
import { idInput } from "./find-conversation";
import { type LoggedEvent, loggedEventSchema, readEvents } from "./logged-event";
import { Runner } from "./runner";

const POLL_MILLISECONDS = 250;

export const eventStreamSchema = eventIterator(loggedEventSchema);

export const watchRun = operation({
  route: { method: "GET", path: "/runs/{id}/events", summary: "A run's events, from the start or from Last-Event-ID" },
  input: idInput,
  output: eventStreamSchema,
  scopes: ["read", "run"],
  permission: onLinkedRun,
  async handler({ context, subject: run, lastEventId = "0", signal }) {
    if (!/^\d{0,9}$/.test(lastEventId)) throw badRequest("Last-Event-ID must be the number of an event.");
    return asSeenBy(
      sightOf(context.actor, run.agentId, run, { own: run.conversation.ownerId === context.actor.id }),
      eventsOf(context.platform, run.id, Number(lastEventId), signal),
    );
  },
});

export async function* asSeenBy(sight: Sight, events: AsyncIterable<LoggedEvent>) {
  for await (const event of events) {
    const seen = filterEvent(sight, event);
    if (seen) yield withEventMeta(seen, { id: String(seen.seq) });
  }
}

/** From memory while the run executes here, and otherwise from the table. */
async function* eventsOf(platform: Platform, runId: string, from: number, signal?: AbortSignal) {
  const db = platform.database.read;
  for (let after = from; !signal?.aborted; ) {
    const log = platform.service(Runner).logOf(runId);
    if (log && after >= log.position.lastSeq) return yield* log.follow(after, signal);
    // The status is read first, so that a finished run's last event is among the rows.
    const run = await db.run.findUnique({ where: { id: runId }, select: { status: true } });
    for (const event of await readEvents(db, runId, after)) {
      after = event.seq;
      yield event;
    }
    if (run?.status !== "running") return;
    if (!log) await sleep(POLL_MILLISECONDS);
  }
}
