import { randomBytes } from "node:crypto";
import { ModelError } from "@/lib/engine/providers/model-error";
import { mayBeScript } from "@/lib/engine/sandbox/script-language";
import { askModel } from "./ask-model";
import { buildRequest, type ModelRequest } from "./build-request";
import { requestThatFits } from "./compact";
import { countTokens } from "./count-tokens";
import { offeredTools } from "./offered-tools";
import { cutShort } from "./read-response";
import { entriesOf, outputOf, textOf, textsInTurn } from "./read-transcript";
import { notify, type StepState } from "./step-state";
import type { ResponsePart } from "./transcript";
import { usageOf } from "./usage";

/** Comes between the texts of two responses in one reply. */
export const RESPONSE_SEPARATOR = "\n\n";

export const newCallId = () => `call_${randomBytes(9).toString("hex")}`;

const OVERFLOWS = 3;

/** Gets and records the model's next response. Returns whether it called tools. */
export async function callModel(state: StepState, reply: boolean): Promise<boolean> {
  let refusedSize = Infinity;
  for (let overflows = 0; ; overflows++) {
    try {
      const request = await requestThatFits(state, overflows > 0);
      if (request.size >= refusedSize) break;
      return await respond(state, request, reply);
    } catch (error) {
      if (!(error instanceof ModelError) || error.remedy?.kind !== "compact" || overflows === OVERFLOWS) throw error;
      refusedSize = buildRequest(state).size;
      const stated = error.remedy.contextWindow ?? Infinity;
      state.contextWindow =
        stated < state.contextWindow ? stated : Math.floor(Math.min(state.contextWindow, refusedSize) * 0.7);
      notify(
        state,
        `The request was too large, so the model is taken to hold ${state.contextWindow} tokens. ${error.message}`,
      );
    }
  }
  throw new Error(
    `The request is too large for the model, and no earlier message is left to summarise. The instructions, the catalog, ` +
      `the tools, the active skills and the last message take about ${refusedSize} tokens.`,
  );
}

async function respond(state: StepState, request: ModelRequest, reply: boolean): Promise<boolean> {
  const { turn } = state;
  const step = state.step.name;
  recordRequest(state, request);
  // The sandbox is built while the model thinks.
  [...state.active.values()].findLast(({ files }) => files.some(mayBeScript))?.prepareScripts?.();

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
  const { finishReason, ...finish } = await askModel(state, request, parts, onText).catch((error) => {
    keepTextOnly();
    throw error;
  });
  const usage = usageOf(finish.usage, state.step.profile.prices);
  turn.tokensSpent += (usage.input ?? request.size) + (usage.output ?? countTokens(textOf(parts)));
  turn.emit({ type: "model.responded", step, finishReason: finishReason.unified, usage });

  const problem = cutShort(finishReason);
  if (problem) {
    keepTextOnly();
    notify(state, problem);
    throw new Error(problem);
  }
  const calls = identifyCalls(state, parts);
  const tokenRatio = usage.input ? Number((usage.input / request.size).toFixed(2)) : undefined;
  turn.append({ kind: "response", step, reply, parts, tokenRatio });
  if (calls === 0 && !textOf(parts).trim()) {
    const message = "The model ended its turn with an empty answer.";
    notify(state, message);
    if (outputOf(turn.transcript, step) === undefined) throw new Error(message);
  }
  return calls > 0;
}

function recordRequest(state: StepState, request: ModelRequest) {
  const { turn } = state;
  const step = state.step.name;
  const { model, parts, droppedReasoning, tokens, tokensIfAllPreloaded } = request;
  const gap = turn.transcript.findLastIndex(({ kind }) => kind === "pruned" || kind === "rerun");
  const known = new Set(entriesOf(turn.transcript.slice(gap + 1), "request").flatMap((entry) => entry.stored));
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
