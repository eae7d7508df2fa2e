import type { LoggedEvent } from "@/lib/features/conversations/logged-event";
import { retryText, withdrawalText } from "./chat-rows";
import type { EventOf } from "./run";
import { advanceCall, type Call, closeCall } from "./tool-call";

type Subject =
  | { kind: "step"; event: EventOf<"step.started">; activated: string[] }
  | { kind: "model"; event: EventOf<"model.requested">; step?: EventOf<"step.started">; response?: Response }
  | { kind: "call"; call: Call }
  | { kind: "activation"; event: EventOf<"skill.activated"> }
  | { kind: "compaction"; event: EventOf<"conversation.compacted"> }
  | { kind: "notice"; text: string; warns: boolean };

type Response = EventOf<"model.responded">;

/** Times count from the run's start, and leave out waits for an approval. `end` is null while it lasts. */
export type Span = Subject & { seq: number; depth: number; start: number; end: number | null };
export type SpanOf<Kind extends Span["kind"]> = Extract<Span, { kind: Kind }>;

/** One run's spans in reading order: a step, its model calls, the tool calls of each, and what those activated. */
export function traceSpans(events: LoggedEvent[]): { spans: Span[]; duration: number } {
  const spans: Span[] = [];
  const calls = new Map<string, SpanOf<"call">>();
  let step: SpanOf<"step"> | undefined;
  let model: SpanOf<"model"> | undefined;
  let call: SpanOf<"call"> | undefined;
  let previous: LoggedEvent | undefined;
  let now = 0;

  for (const event of events) {
    if (previous && previous.type !== "run.finished") now += Math.max(0, event.at - previous.at);
    previous = event;
    const under = (parent?: Span) => ({ seq: event.seq, depth: parent ? parent.depth + 1 : 0, start: now, end: null });
    const note = (text: string, warns: boolean) =>
      spans.push({ kind: "notice", text, warns, ...under(step), end: now });

    switch (event.type) {
      case "step.started":
        step = { kind: "step", event, activated: [], ...under() };
        model = undefined;
        spans.push(step);
        for (const { skill, state, reason = "" } of event.skills) {
          if (state === "withheld") note(`Withheld ${skill}. ${reason}`, true);
        }
        break;
      case "step.finished":
        if (step) step.end = now;
        break;
      case "model.requested":
        model = { kind: "model", event, step: step?.event, ...under(step) };
        spans.push(model);
        break;
      case "model.responded":
        if (model) Object.assign(model, { response: event, end: now });
        break;
      case "tool.called":
        call = { kind: "call", call: advanceCall(undefined, event), ...under(model ?? step) };
        calls.set(event.callId, call);
        spans.push(call);
        break;
      case "approval.requested":
      case "approval.answered":
      case "tool.result": {
        const span = calls.get(event.callId);
        if (span) span.call = advanceCall(span.call, event);
        if (span && event.type === "tool.result") span.end = now;
        break;
      }
      case "skill.activated":
        step?.activated.push(event.skill);
        spans.push({ kind: "activation", event, ...under(call?.end === null ? call : step), end: now });
        break;
      case "skill.withdrawn":
        note(withdrawalText(event), true);
        break;
      case "model.retrying":
        note(retryText(event, events), true);
        break;
      case "conversation.compacted":
        spans.push({ kind: "compaction", event, ...under(step), end: now });
        break;
      case "notice":
        note(event.message, false);
        break;
      case "run.finished":
        if (event.status === "waiting") break;
        for (const span of spans) span.end ??= now;
        for (const span of calls.values()) span.call = closeCall(span.call);
    }
  }
  return { spans, duration: now };
}
