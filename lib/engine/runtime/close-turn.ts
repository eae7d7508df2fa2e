import type { RunEvent } from "./events";
import { closeCalls } from "./settle-calls";
import { startDryTurn } from "./step-state";
import type { Transcript } from "./transcript";

/** What must be added to a turn that broke off at these events: the text so far, and one result for each open call. */
export function closeTurn(transcript: Transcript, past: RunEvent[]) {
  const events: RunEvent[] = [];
  const turn = { ...startDryTurn(transcript), emit: (event: RunEvent) => void events.push(event) };
  const last = transcript.at(-1);
  const unanswered = past.slice(past.findLastIndex(({ type }) => type === "model.requested"));
  const text = unanswered
    .map((event) => (event.type === "text.delta" ? event.text : ""))
    .join("")
    .trimStart();
  if (last?.kind === "request" && text) {
    turn.append({ kind: "response", step: last.step, reply: true, parts: [{ kind: "text", text }] });
  }
  closeCalls(turn);
  return { entries: turn.transcript.slice(transcript.length), events };
}
