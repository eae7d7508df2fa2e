import type { LanguageModelV3FunctionTool, LanguageModelV3Message } from "@ai-sdk/provider";
import { countTokens } from "./count-tokens";
import type { TokenBreakdown } from "./events";
import { type OfferedTool, offeredTools } from "./offered-tools";
import { activations, entriesOf } from "./read-transcript";
import { joinByRole, type RequestView } from "./request-view";
import { type Message, stepMessages } from "./step-messages";
import { modelKey, type StepState } from "./step-state";
import { type RequestParts, splitRequest } from "./stored-request";

export interface ModelRequest {
  model: string;
  prompt: LanguageModelV3Message[];
  tools: LanguageModelV3FunctionTool[];
  view: RequestView;
  parts: RequestParts;
  /** How many reasoning blocks this request is the first to leave out. */
  droppedReasoning: number;
  tokens: TokenBreakdown;
  /** All of `tokens` together. */
  size: number;
  tokensIfAllPreloaded: number;
}

const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);

/** Builds a step's next request from the transcript. It reads nothing else and changes nothing. */
export function buildRequest(state: StepState): ModelRequest {
  const { transcript } = state.turn;
  const step = state.step.name;
  const model = modelKey(state.step);
  const { instructions, catalog } = entriesOf(transcript, "system", step).at(-1) ?? state.compiled;
  const preloaded = activations(transcript, step).flatMap((entry) => (entry.place === "system" ? [entry.text] : []));
  const system = [instructions, ...preloaded, catalog].filter((text) => text.trim()).join("\n\n");
  const offered = offeredTools(state);
  const tools = offered.map((each) => each.wire);

  const assemble = (reasoningFrom: number) => {
    const messages = stepMessages(transcript, step, reasoningFrom);
    const views = messages.map(({ role, parts }) => ({ role, parts: parts.map((part) => part.view) }));
    return { messages, views, parts: splitRequest({ system, tools, messages: views }) };
  };
  const requests = entriesOf(transcript, "request", step);
  const lastDrop = requests.findLast((request) => request.dropsReasoning);
  const replayed = assemble(lastDrop ? transcript.lastIndexOf(lastDrop) : 0);

  // A provider may sign reasoning over all that came before it. If each request only extends the last, that holds.
  const last = requests.at(-1);
  const extendsLast =
    last?.model === model &&
    last.hashes.system === replayed.parts.hashes.system &&
    last.hashes.tools === replayed.parts.hashes.tools &&
    last.hashes.messages === replayed.parts.chain[last.length - 1];
  const droppedReasoning = extendsLast
    ? 0
    : replayed.views.flatMap((view) => view.parts).filter((part) => part.kind === "reasoning").length;
  const { messages, views, parts } = droppedReasoning > 0 ? assemble(transcript.length) : replayed;

  const tokens = {
    instructions: countTokens(instructions),
    catalog: countTokens(catalog),
    skills: sum(preloaded.map(countTokens)),
    tools: sum(offered.map((each) => each.tokens)),
    messages: 0,
  };
  for (const part of messages.flatMap((message) => message.parts)) tokens[part.source] += countTokens(part.view.text);
  const size = sum(Object.values(tokens));

  return {
    model,
    prompt: [...(system ? [{ role: "system", content: system } as const] : []), ...joinByRole(messages).map(toWire)],
    tools: tools.map((tool) => ({ type: "function", ...tool })),
    view: { system, tools, messages: joinByRole(views) },
    parts,
    droppedReasoning,
    tokens,
    size,
    tokensIfAllPreloaded: size - tokens.catalog + tokensNotLoaded(state, offered),
  };
}

function toWire({ role, parts }: Message): LanguageModelV3Message {
  return { role, content: parts.map((part) => part.wire) } as LanguageModelV3Message;
}

function tokensNotLoaded({ compiled, active }: StepState, offered: OfferedTool[]): number {
  const skills = sum([...active.keys()].map((id) => compiled.skillTokens.get(id) ?? 0));
  const tools = sum(offered.map((each) => ("call" in each.tool ? each.tokens : 0)));
  return Math.max(0, compiled.allTokens - skills - tools);
}
