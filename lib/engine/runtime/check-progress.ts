import { currentTurn, entriesOf } from "./read-transcript";
import type { StepState } from "./step-state";

const REPEATS = 5;

/** A small model may answer a refusal with the same call, until the run's limit. */
export function checkProgress({ turn, step }: StepState): void {
  const entries = currentTurn(turn.transcript);
  const failed = new Set(entriesOf(entries, "result").flatMap((result) => (result.isError ? [result.callId] : [])));
  const responses = entriesOf(entries, "response", step.name)
    .slice(-REPEATS)
    .map(({ parts }) => parts.filter((part) => part.kind === "call"));
  const distinct = new Set(responses.map((calls) => JSON.stringify(calls.map((call) => [call.name, call.arguments]))));
  const calls = responses.flat();
  if (
    responses.length === REPEATS &&
    distinct.size === 1 &&
    calls[0] &&
    calls.every((call) => failed.has(call.callId))
  ) {
    throw new Error(`The model made the same failing call to ${calls[0].name} ${REPEATS} times in a row.`);
  }
}
