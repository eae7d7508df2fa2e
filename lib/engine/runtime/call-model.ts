import { randomBytes } from "node:crypto";
import { buildRequest, type ModelRequest } from "./build-request";
import { offeredTools } from "./offered-tools";
import { type Finish, readResponse } from "./read-response";
import { entriesOf, outputOf, textOf, textsInTurn } from "./read-transcript";
import { notify, type StepState } from "./step-state";
import type { ResponsePart } from "./transcript";
import { untilAborted } from "./until-aborted";

/** Comes between the texts of two responses in one reply. */
export const RESPONSE_SEPARATOR = "\n\n";

const CUT_SHORT = new Map([
  ["length", "The model's answer was cut short, because it reached the model's token limit."],
  ["content-filter", "The model's answer was refused or cut short by the provider's content filter."],
  ["error", "The provider ended the model's answer with an error."],
]);

export const newCallId = () => `call_${randomBytes(9).toString("hex")}`;

/** Makes one request and records the response. Returns whether the model called tools. */
export async function callModel(state: StepState, reply: boolean): Promise<boolean> {
  const { turn } = state;
  const step = state.step.name;
  const request = buildRequest(state);
  recordRequest(state, request);

  let separator = textsInTurn(turn.transcript, step).length > 0 ? RESPONSE_SEPARATOR : "";
  const onText = (delta: string) => {
    const text = separator + delta;
    separator = "";
    turn.emit(reply ? { type: "text.delta", text } : { type: "step.delta", step, text });
  };
  const parts: ResponsePart[] = [];
  const keepTextOnly = () => {
    const text = textOf(parts);
    if (text) turn.append({ kind: "response", step, reply, parts: [{ kind: "text", text }] });
  };
  const { finishReason, usage } = await stream(state, request, parts, onText).catch((error) => {
    keepTextOnly();
    throw error;
  });
  turn.emit({
    type: "model.responded",
    step,
    finishReason: finishReason.unified,
    usage: {
      input: usage.inputTokens.total ?? null,
      cached: usage.inputTokens.cacheRead ?? null,
      output: usage.outputTokens.total ?? null,
      cost: null,
    },
  });

  const problem = CUT_SHORT.get(finishReason.unified);
  if (problem) {
    keepTextOnly();
    const message = finishReason.raw ? `${problem} The provider's reason: ${finishReason.raw}.` : problem;
    notify(state, message);
    throw new Error(message);
  }
  const calls = identifyCalls(state, parts);
  turn.append({ kind: "response", step, reply, parts });
  if (calls === 0 && !textOf(parts).trim()) {
    const message = "The model ended its turn with an empty answer.";
    notify(state, message);
    if (outputOf(turn.transcript, step) === undefined) throw new Error(message);
  }
  return calls > 0;
}

async function stream(
  { turn, step }: StepState,
  { prompt, tools }: ModelRequest,
  parts: ResponsePart[],
  onText: (text: string) => void,
): Promise<Finish> {
  // Its own signal, so that a response that fails halfway also releases its connection.
  const connection = new AbortController();
  const abortSignal = connection.signal;
  try {
    return await untilAborted(turn.signal, async () => {
      const response = await step.model.doStream({ prompt, ...(tools.length > 0 && { tools }), abortSignal });
      return readResponse(response.stream, parts, abortSignal, onText);
    });
  } catch (error) {
    connection.abort();
    throw error;
  }
}

function recordRequest(state: StepState, request: ModelRequest) {
  const { turn } = state;
  const step = state.step.name;
  const { model, parts, droppedReasoning, tokens, tokensIfAllPreloaded } = request;
  const sincePruning = turn.transcript.slice(turn.transcript.findLastIndex(({ kind }) => kind === "pruned") + 1);
  const known = new Set(entriesOf(sincePruning, "request").flatMap((entry) => entry.stored));
  const fresh = [...parts.texts].filter(([hash]) => !known.has(hash));
  for (const [hash, text] of fresh) turn.storePart(hash, text);
  turn.append({
    kind: "request",
    step,
    model,
    hashes: parts.hashes,
    length: parts.chain.length,
    dropsReasoning: droppedReasoning > 0,
    stored: fresh.map(([hash]) => hash),
  });
  if (droppedReasoning > 0) {
    const blocks =
      droppedReasoning === 1 ? "One earlier reasoning block is" : `${droppedReasoning} earlier reasoning blocks are`;
    notify(state, `${blocks} left out from here on, because the tools, the prompt or the model changed.`);
  }
  turn.emit({ type: "model.requested", step, request: parts.hashes, tokens, tokensIfAllPreloaded });
}

/** Gives each call its readable name, and an ID that is unique and that every provider accepts. Counts them. */
function identifyCalls(state: StepState, parts: ResponsePart[]): number {
  const calls = parts.filter((part) => part.kind === "call");
  if (calls.length === 0) return 0;
  const names = new Map(offeredTools(state).map(({ tool, wire }) => [wire.name, tool.name]));
  const used = new Set(entriesOf(state.turn.transcript, "result").map((entry) => entry.callId));
  for (const call of calls) {
    call.name = names.get(call.wireName) ?? call.name;
    if (used.has(call.callId) || !/^[\w-]{1,64}$/.test(call.callId)) call.callId = newCallId();
    used.add(call.callId);
  }
  return calls.length;
}
