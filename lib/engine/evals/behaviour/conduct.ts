import { ACTIVATE_SKILL, READ_SKILL_RESOURCE, SEARCH_SKILLS } from "@/lib/engine/runtime/skill-tool-names";
import type { WorkFolder } from "@/lib/engine/sandbox/types";
import { decodeText, isText } from "@/lib/engine/skill-format/decode-text";
import type { ScratchResult } from "../scratch-turn";

/** Their results are what the model was told to do, which is no evidence that it did so. */
const GIVE_INSTRUCTIONS = [ACTIVATE_SKILL, READ_SKILL_RESOURCE, SEARCH_SKILLS];

export interface Call {
  name: string;
  input: unknown;
  output: string;
  isError: boolean;
  canned: boolean;
}

export interface CaseFile {
  path: string;
  size: number;
  /** Null for a binary file. */
  text: string | null;
}

/** What a model did in one turn. */
export interface Conduct {
  reply: string;
  activated: string[];
  calls: Call[];
  /** Those that it wrote or changed. */
  files: CaseFile[];
}

export function conductOf({ text, events, files }: ScratchResult, attached: WorkFolder): Conduct {
  const inputs = new Map(
    events.flatMap((event) => (event.type === "tool.called" ? [[event.callId, event.input]] : [])),
  );
  const calls = events.flatMap((event): Call[] => {
    if (event.type !== "tool.result") return [];
    const { name, isError } = event;
    const output = GIVE_INSTRUCTIONS.includes(name) && !isError ? "" : event.output;
    return [{ name, input: inputs.get(event.callId), output, isError, canned: event.canned ?? false }];
  });
  const written = [...files].filter(([path, bytes]) => {
    const before = attached.get(path);
    return !before || Buffer.compare(before, bytes) !== 0;
  });
  return {
    reply: text,
    activated: events.flatMap((event) => (event.type === "skill.activated" ? event.skill : [])),
    calls,
    files: written.map(caseFileOf),
  };
}

export function caseFileOf([path, bytes]: [string, Uint8Array]): CaseFile {
  return { path, size: bytes.length, text: isText(bytes) ? decodeText(bytes) : null };
}

export const callText = ({ name, input }: Pick<Call, "name" | "input">) => `${name} ${JSON.stringify(input)}`;
