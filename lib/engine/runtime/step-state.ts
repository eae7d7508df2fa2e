import { type CompiledStep, compileStep } from "./compile-step";
import { entriesOf } from "./read-transcript";
import type { Transcript, TranscriptEntry } from "./transcript";
import type { RunSink, RuntimeSkill, RuntimeStep } from "./types";

/** A sink whose `transcript` includes what was appended to it. */
export interface Turn extends RunSink<TranscriptEntry> {
  transcript: Transcript;
  signal: AbortSignal;
  /** By tool, a tester's text that stands in for calling it. */
  canned: Map<string, string>;
  tokensSpent: number;
}

/** One step within one turn. Nothing here is shared with another conversation. */
export interface StepState {
  turn: Turn;
  step: RuntimeStep;
  compiled: CompiledStep;
  /** By skill ID, each in the version that this conversation keeps. */
  active: Map<string, RuntimeSkill>;
  /** Tools that were called and are not on offer. */
  missingTools: Set<string>;
  /** The model's, or less once its provider has refused a request for its size. */
  contextWindow: number;
}

export function startTurn(before: Transcript, sink: RunSink<TranscriptEntry>, signal: AbortSignal): Turn {
  const transcript = [...before];
  return {
    transcript,
    signal,
    canned: new Map(),
    tokensSpent: 0,
    append(entry) {
      transcript.push(entry);
      sink.append(entry);
    },
    emit: (event) => sink.emit(event),
    storePart: (hash, text) => sink.storePart(hash, text),
    readPart: (hash) => sink.readPart(hash),
    storeFiles: (bytesByHash) => sink.storeFiles(bytesByHash),
    readFile: (hash) => sink.readFile(hash),
    commit: () => sink.commit(),
  };
}

/** A turn that leaves no trace, to see what a real one would do. */
export function startDryTurn(before: Transcript): Turn {
  const nowhere = {
    emit() {},
    append() {},
    storePart() {},
    readPart: async () => "",
    async storeFiles() {},
    readFile: async () => new Uint8Array(),
    async commit() {},
  };
  return startTurn(before, nowhere, new AbortController().signal);
}

export const modelKey = ({ model }: RuntimeStep) => `${model.provider}/${model.modelId}`;

export function newStepState(turn: Turn, step: RuntimeStep): StepState {
  const limit = entriesOf(turn.transcript, "compacted", step.name).at(-1)?.limit;
  const contextWindow = Math.min(
    step.profile.contextWindow,
    limit?.model === modelKey(step) ? limit.contextWindow : Infinity,
  );
  return { turn, step, compiled: compileStep(step), active: new Map(), missingTools: new Set(), contextWindow };
}

export function notify({ turn, step }: StepState, message: string): void {
  turn.emit({ type: "notice", step: step.name, message });
}
