import type { RunOutcome } from "@/lib/engine/runtime/events";
import type { LoggedEvent } from "@/lib/features/conversations/logged-event";

export type EventOf<Type extends LoggedEvent["type"]> = Extract<LoggedEvent, { type: Type }>;

/** Never changed in place, so that whatever was drawn from an earlier run can be kept. */
export interface Run {
  id: string;
  events: LoggedEvent[];
  /** Retention removed its trace detail. */
  pruned?: boolean;
}

export type RunStatus = RunOutcome["status"] | "running";

/** A run that waited goes on after its answer, so only the last event tells. */
export function statusOf({ events }: Run): RunStatus {
  const last = events.at(-1);
  return last?.type === "run.finished" ? last.status : "running";
}

export function startOf({ events: [first] }: Run): EventOf<"run.started"> | undefined {
  return first?.type === "run.started" ? first : undefined;
}

/** Nothing for a run that the tool form began. */
export function messageOf(run: Run): string | undefined {
  const input = startOf(run)?.input;
  return input?.kind === "message" ? input.text : undefined;
}

export function lastSeqOf({ events }: Run): number {
  return events.at(-1)?.seq ?? 0;
}

/** Ignores an event that was seen before, and joins text so that the list stays short. */
export function withEvent(run: Run, event: LoggedEvent): Run {
  if (event.seq <= lastSeqOf(run)) return run;
  const last = run.events.at(-1);
  const isText = event.type === "text.delta" || event.type === "step.delta";
  if (isText && last?.type === event.type && "text" in last) {
    return { ...run, events: run.events.with(-1, { ...event, text: last.text + event.text }) };
  }
  return { ...run, events: [...run.events, event] };
}
