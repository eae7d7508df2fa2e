import { buildRequest, type ModelRequest } from "./build-request";
import { countTokens } from "./count-tokens";
import { currentTurn, entriesOf } from "./read-transcript";
import { type Message, stepMessages } from "./step-messages";
import type { StepState } from "./step-state";
import { summarise } from "./summarise";

// Shares of the context window. The rest above FULL is room for the answer.
const FULL = 0.8;
const RECENT = 0.25;
/** Below this, a summary would cost a model call and the prompt cache, and gain next to nothing. */
const WORTHWHILE = 0.15;

/** The step's next request. Near the model's limit, or when `overflowed`, older messages first give way to a summary. */
export async function requestThatFits(state: StepState, overflowed: boolean): Promise<ModelRequest> {
  const { turn, step } = state;
  const { transcript } = turn;
  const request = buildRequest(state);
  const room = state.contextWindow / undercount(state);
  if (!overflowed && request.size <= room * FULL) return request;

  const messages = stepMessages(transcript, step.name, transcript.length);
  const from = startOfRecent(state, messages, room * RECENT);
  const opening = transcript.length - currentTurn(transcript).length;
  // What came with the message in hand is never summarised.
  const kept = messages.flatMap(({ at }) => (at >= opening && at < from && isOpening(state, at) ? at : []));
  const older = messages.filter(
    ({ at }) => at >= 0 && at < from && !kept.includes(at) && transcript[at]?.kind !== "catalog",
  );
  const gain = tokensOf(older) - tokensOfActiveSkills(older);
  if (gain <= (overflowed ? 0 : room * WORTHWHILE)) return request;

  const earlier = entriesOf(transcript, "compacted", step.name).at(-1)?.summary ?? "";
  const { summary, usage } = await summarise(state, earlier, older, room);
  const learnt = state.contextWindow < step.profile.contextWindow;
  const limit = learnt ? { model: request.model, contextWindow: state.contextWindow } : undefined;
  turn.append({ kind: "compacted", step: step.name, from, kept, summary, limit });
  turn.tokensSpent += (usage.input ?? 0) + (usage.output ?? 0);
  const compacted = buildRequest(state);
  turn.emit({
    type: "conversation.compacted",
    step: step.name,
    before: request.size,
    after: compacted.size,
    summary,
    kept: [...state.active.values()].map(({ name }) => name),
    usage,
  });
  return compacted;
}

/** By how much the provider's last count exceeded our estimate. Tiny requests are mostly template, hence the cap. */
function undercount({ turn, step }: StepState): number {
  const last = entriesOf(turn.transcript, "response", step.name).findLast((entry) => entry.tokenRatio);
  return Math.min(Math.max(last?.tokenRatio ?? 1, 1), 2);
}

/** The earliest entry from which the rest fits the budget. A call is never parted from its result. */
function startOfRecent({ turn: { transcript } }: StepState, messages: Message[], budget: number): number {
  const last = messages.at(-1);
  // Results that the model has yet to read stay, whatever their size.
  let from = last?.role === "tool" ? last.at : transcript.length;
  let tokens = 0;
  for (const [index, message] of [...messages.entries()].reverse()) {
    tokens += tokensOf([message]);
    if (tokens > budget) break;
    const kind = transcript[message.at]?.kind;
    const first = messages[index - 1]?.at !== message.at;
    if (first && (kind === "message" || kind === "form" || kind === "response")) from = message.at;
  }
  return from;
}

function isOpening({ turn }: StepState, at: number): boolean {
  return ["message", "note", "matches"].includes(turn.transcript[at]?.kind ?? "");
}

function tokensOf(messages: Message[]): number {
  return messages.flatMap(({ parts }) => parts).reduce((sum, { view }) => sum + countTokens(view.text), 0);
}

/** These move behind the summary, so they free nothing. */
function tokensOfActiveSkills(messages: Message[]): number {
  return tokensOf(messages.filter(({ activates }) => activates));
}
