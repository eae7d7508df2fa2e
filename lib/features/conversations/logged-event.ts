import { z } from "zod";
import { type RunEvent, runEventSchema } from "@/lib/engine/runtime/events";
import type { Reader } from "@/lib/platform/db/database";

const position = { seq: z.number(), at: z.number().describe("Milliseconds since 1970") };

export type LoggedEvent = RunEvent & { seq: number; at: number };

const [first, ...others] = runEventSchema.options.map((event: z.ZodObject) => event.extend(position));
export const loggedEventSchema = z.discriminatedUnion("type", [
  first as z.ZodObject,
  ...others,
]) as unknown as z.ZodType<LoggedEvent, LoggedEvent>;

export function eventRow(runId: string, event: LoggedEvent) {
  return { runId, seq: event.seq, data: JSON.stringify(event) };
}

export function parseEvent(row: { data: string }): LoggedEvent {
  return JSON.parse(row.data);
}

export async function readEvents(db: Reader, runId: string, after = 0): Promise<LoggedEvent[]> {
  return (await db.runEvent.findMany({ where: { runId, seq: { gt: after } }, orderBy: { seq: "asc" } })).map(
    parseEvent,
  );
}

/** A joined event takes the last one's number, so that watching can resume from it. */
export function joinDeltas(events: LoggedEvent[]): LoggedEvent[] {
  const joined: LoggedEvent[] = [];
  for (const event of events) {
    const previous = joined.at(-1);
    if (event.type === "text.delta" && previous?.type === "text.delta") {
      joined[joined.length - 1] = { ...event, text: previous.text + event.text };
    } else joined.push(event);
  }
  return joined;
}
