import type { RunEvent, RunOutcome, Usage } from "@/lib/engine/runtime/events";
import type { RunLimits } from "@/lib/engine/runtime/run-limits";
import { runTurn } from "@/lib/engine/runtime/run-turn";
import type { TranscriptEntry } from "@/lib/engine/runtime/transcript";
import type { RuntimeStep } from "@/lib/engine/runtime/types";
import { usageOfRun } from "@/lib/engine/runtime/usage";
import { describeFile, workFiles } from "@/lib/engine/runtime/work-folder";
import type { WorkFolder } from "@/lib/engine/sandbox/types";

export interface ScratchTurn {
  /** Its last is the step under test. */
  steps: RuntimeStep[];
  message: string;
  files?: WorkFolder;
  canned?: Record<string, string>;
  limits?: Partial<RunLimits>;
  signal: AbortSignal;
  onEvent?(event: RunEvent): void;
}

export interface ScratchResult extends RunOutcome {
  usage: Usage;
  milliseconds: number;
  events: RunEvent[];
  /** The work folder at the end. */
  files: WorkFolder;
}

/** One message in a new conversation, on the real runtime, that is stored nowhere. */
export async function runScratchTurn({
  message: text,
  files = new Map(),
  onEvent,
  ...options
}: ScratchTurn): Promise<ScratchResult> {
  const events: RunEvent[] = [];
  const transcript: TranscriptEntry[] = [];
  const parts = new Map<string, string>();
  const attached = [...files].map(([path, bytes]) => ({ file: describeFile(path, bytes), bytes }));
  const blobs = new Map(attached.map(({ file, bytes }) => [file.hash, bytes]));
  const bytesOf = (hash: string) => blobs.get(hash) ?? new Uint8Array();
  const began = performance.now();
  const outcome = await runTurn({
    ...options,
    transcript: [],
    input: { kind: "message", text, ...(attached.length > 0 && { files: attached.map(({ file }) => file) }) },
    sink: {
      emit(event) {
        events.push(event);
        onEvent?.(event);
      },
      append: (entry) => void transcript.push(entry),
      storePart: (hash, text) => void parts.set(hash, text),
      readPart: async (hash) => parts.get(hash) ?? "",
      async storeFiles(added) {
        for (const [hash, bytes] of added) blobs.set(hash, bytes);
      },
      readFile: async (hash) => bytesOf(hash),
      async commit() {},
    },
  });
  return {
    ...outcome,
    usage: usageOfRun(events),
    milliseconds: Math.round(performance.now() - began),
    events,
    files: new Map([...workFiles(transcript)].map(([path, { hash }]) => [path, bytesOf(hash)])),
  };
}
