import type { EventOf } from "./run";

export type CallState = "running" | "waiting" | "approved" | "denied" | "done" | "failed" | "unfinished";

export interface Call {
  callId: string;
  name: string;
  input: unknown;
  by: "model" | "person";
  state: CallState;
  output?: string;
  request?: string;
  canned?: boolean;
  reconnect?: EventOf<"tool.result">["reconnect"];
  script?: EventOf<"tool.result">["script"];
}

export type CallEvent = EventOf<"tool.called" | "approval.requested" | "approval.answered" | "tool.result">;

/** A call as it stands after one more event. Runners hear only of approvals, so any event may be the first. */
export function advanceCall(known: Call | undefined, event: CallEvent): Call {
  const call = known ?? { callId: event.callId, name: event.name, input: undefined, by: "model", state: "running" };
  switch (event.type) {
    case "tool.called":
      return { ...call, input: event.input, by: event.by };
    case "approval.requested":
      return { ...call, input: event.input, state: "waiting" };
    case "approval.answered":
      return { ...call, state: event.approve ? "approved" : "denied" };
    case "tool.result": {
      const state = call.state === "denied" ? "denied" : event.isError ? "failed" : "done";
      const { output, request, canned, reconnect, script } = event;
      return { ...call, state, output, request, canned, reconnect, script };
    }
  }
}

/** For a run that is over. */
export function closeCall(call: Call): Call {
  return call.state === "running" || call.state === "waiting" ? { ...call, state: "unfinished" } : call;
}

/** Arguments on one line, without JSON's punctuation. */
export function summarizeInput(input: unknown): string {
  if (typeof input !== "object" || input === null) return String(input ?? "");
  return Object.entries(input)
    .map(([name, value]) => `${name}: ${typeof value === "string" ? value : JSON.stringify(value)}`)
    .join(", ");
}
