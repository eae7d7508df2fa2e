import { describeError } from "@/lib/engine/describe-error";
import { callModel, newCallId, RESPONSE_SEPARATOR } from "./call-model";
import { checkProgress } from "./check-progress";
import type { RunInput, RunOutcome } from "./events";
import { openStep } from "./open-step";
import { currentTurn, entriesOf, openCalls, outputOf, textsInTurn } from "./read-transcript";
import { DEFAULT_LIMITS, LIMIT_REACHED, type RunLimits } from "./run-limits";
import { closeCalls, settleCalls } from "./settle-calls";
import { type StepState, startTurn, type Turn } from "./step-state";
import { syncStep, withdrawFromRemovedSteps } from "./sync-step";
import type { Transcript, TranscriptEntry } from "./transcript";
import type { RunSink, RuntimeStep } from "./types";

export type TurnInput = RunInput | { kind: "answer"; callId: string; approve: boolean };

export interface TurnOptions {
  steps: RuntimeStep[];
  transcript: Transcript;
  input: TurnInput;
  sink: RunSink<TranscriptEntry>;
  signal: AbortSignal;
  limits?: Partial<RunLimits>;
  /** What the run had spent when it began to wait. */
  tokensSpent?: number;
  /** By tool, a tester's text that stands in for calling it. */
  canned?: Record<string, string>;
  /** The texts of earlier steps that are left out of `steps`. */
  outputs?: Record<string, string>;
}

/** Runs the agent's steps for one input, until they finish, fail, are stopped or wait for an approval. */
export async function runTurn(options: TurnOptions): Promise<RunOutcome> {
  const { steps, transcript, input, sink, signal } = options;
  const limits = { ...DEFAULT_LIMITS, ...options.limits };
  const last = steps.at(-1);
  if (!last) return { status: "failed", text: "", error: "This agent has no steps." };
  const problem = signal.aborted ? undefined : inputProblem(options);
  if (problem) return { status: "failed", text: "", error: problem };

  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), limits.seconds * 1000);
  const turn = startTurn(transcript, sink, AbortSignal.any([signal, deadline.signal]));
  turn.canned = new Map(Object.entries(options.canned ?? {}));
  turn.tokensSpent = options.tokensSpent ?? 0;
  const reply = () => textsInTurn(turn.transcript, last.name).join(RESPONSE_SEPARATOR);
  try {
    const status = await runSteps(turn, options, limits);
    return { status, text: reply() };
  } catch (error) {
    closeCalls(turn, input.kind === "answer");
    if (signal.aborted) return { status: "stopped", text: reply() };
    const tooLong = `${LIMIT_REACHED} ${limits.seconds} s.`;
    return { status: "failed", text: reply(), error: deadline.signal.aborted ? tooLong : describeError(error) };
  } finally {
    clearTimeout(timer);
  }
}

function inputProblem({ steps, transcript, input }: TurnOptions): string | undefined {
  if (input.kind === "message") return input.text.trim() ? undefined : "The message is empty.";
  if (input.kind === "tool") {
    return steps.some((step) => step.name === input.step) ? undefined : `This agent has no step "${input.step}".`;
  }
  const [waiting] = openCalls(transcript);
  if (waiting?.awaitsApproval && waiting.callId === input.callId) return undefined;
  return `The call ${input.callId} is not waiting for an approval.`;
}

async function runSteps(turn: Turn, { steps, input, outputs = {} }: TurnOptions, limits: RunLimits) {
  const given = new Map(Object.entries(outputs));
  if (input.kind !== "answer") {
    closeCalls(turn);
    turn.append(openingEntry(input));
    withdrawFromRemovedSteps(turn, steps);
  }
  turn.signal.throwIfAborted();

  // A call from the form or an answered one belongs to a step, and the turn goes on from there.
  const [open] = openCalls(turn.transcript);
  const first = open ? steps.findIndex((step) => step.name === open.step) : 0;
  if (first < 0) throw new Error(`The step "${open?.step}" was removed while its call waited.`);

  for (const step of steps.slice(first)) {
    const answer = input.kind === "answer" && step === steps[first] ? input : undefined;
    const state = answer
      ? await syncStep(turn, step)
      : await openStep(turn, step, (name) => given.get(name) ?? outputOf(turn.transcript, name), steps);
    let approve = answer?.approve;
    do {
      if (!(await settleCalls(state, approve))) return "waiting";
      approve = undefined;
      turn.signal.throwIfAborted();
      checkLimits(state, limits);
      checkProgress(state);
    } while (await callModel(state, step === steps.at(-1)));
    turn.emit({ type: "step.finished", step: step.name });
  }
  return "completed";
}

function openingEntry(input: RunInput): TranscriptEntry {
  if (input.kind === "message") return { kind: "message", text: input.text, files: input.files };
  const args = JSON.stringify(input.input ?? {});
  return { kind: "form", step: input.step, callId: newCallId(), name: input.tool, arguments: args };
}

function checkLimits({ turn, missingTools }: StepState, { modelCalls, tokens }: RunLimits) {
  const reached =
    entriesOf(currentTurn(turn.transcript), "request").length >= modelCalls
      ? `${modelCalls} model calls`
      : turn.tokensSpent >= tokens && `${tokens} tokens`;
  if (!reached) return;
  const missing = [...missingTools].join(", ");
  const hint = missing && ` The model asked for tools that it does not have: ${missing}.`;
  throw new Error(`${LIMIT_REACHED} ${reached}.${hint}`);
}
