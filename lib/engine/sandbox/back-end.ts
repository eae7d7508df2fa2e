import type { ScriptLanguage } from "./script-language";
import {
  type BackEndName,
  type LinkedJob,
  MOST_WORK_FILES,
  type ScriptLimits,
  type ScriptResult,
  type ScriptSetting,
} from "./types";

/**
 * A script sees its skill read-only at `skillRoot`, starts in `WORK_DIR`, and has /tmp for scratch. Its environment holds
 * `skillVariables`. The job's `links` make paths relative to the skill work from `WORK_DIR` too, and never come back as files.
 */
export interface BackEnd {
  name: BackEndName;
  /** The job's path is one of the skill's files. A limit or the signal ends the script at once, with a null exit code. */
  run(job: LinkedJob, language: ScriptLanguage): Promise<ScriptResult>;
  /** Does ahead of need what it can of starting a script. */
  warm(setting: ScriptSetting): Promise<void>;
  close(): Promise<void>;
}

export const WORK_DIR = "/work";

export const skillRoot = (skill: { name: string }) => `/skill/${skill.name}`;

export function skillVariables(skill: { name: string }): Record<string, string> {
  const names = ["SKILL_DIR", "SKILL_ROOT", "SKILL_PATH", "CLAUDE_SKILL_DIR"];
  return Object.fromEntries(names.map((name) => [name, skillRoot(skill)]));
}

export const MOST_PROCESSES = 64;

export type Limit = "time" | "memory" | "output" | "disk" | "files" | "processes";

const size = (bytes: number) =>
  bytes < 2 ** 20 ? `${Math.ceil(bytes / 1024)} KB` : `${Math.round(bytes / 2 ** 20)} MB`;

/** The sentence for `problems`. */
export function limitProblem(limit: Limit, limits: ScriptLimits): string {
  return {
    time: `The script was stopped at its time limit of ${limits.seconds} ${limits.seconds === 1 ? "second" : "seconds"}.`,
    memory: `The script reached its memory limit of ${size(limits.memoryBytes)}.`,
    output: `The script was stopped at its output limit of ${size(limits.outputBytes)}. Write long results to a file.`,
    disk: `The script reached its disk limit of ${size(limits.diskBytes)}, so its changes to the work folder were not kept.`,
    files: `The script passed its limit of ${MOST_WORK_FILES} files, so its changes to the work folder were not kept.`,
    processes: `The script was stopped at its limit of ${MOST_PROCESSES} processes.`,
  }[limit];
}
