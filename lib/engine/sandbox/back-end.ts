import type { ScriptLanguage } from "./script-language";
import { type BackEndName, MOST_WORK_FILES, type ScriptJob, type ScriptLimits, type ScriptResult } from "./types";

/**
 * A script sees its skill read-only at `skillRoot`, starts in `WORK_DIR`, and has /tmp for scratch. Its environment holds
 * `skillVariables`. `skillLinks` make paths relative to the skill work from `WORK_DIR` too, and never come back as files.
 */
export interface BackEnd {
  name: BackEndName;
  /** The job's path is one of the skill's files. A limit or the signal ends the script at once, with a null exit code. */
  run(job: ScriptJob, language: ScriptLanguage): Promise<ScriptResult>;
  close(): Promise<void>;
}

export const WORK_DIR = "/work";

export const skillRoot = (skill: { name: string }) => `/skill/${skill.name}`;

export function skillVariables(skill: { name: string }): Record<string, string> {
  const names = ["SKILL_DIR", "SKILL_ROOT", "SKILL_PATH", "CLAUDE_SKILL_DIR"];
  return Object.fromEntries(names.map((name) => [name, skillRoot(skill)]));
}

/**
 * The paths below `WORK_DIR` that are symbolic links to the same path below `skillRoot`: the skill's top-level entries.
 * A work file wins a clash. Where both have a folder, the entries inside it are linked instead.
 */
export function skillLinks({ skill, work }: Pick<ScriptJob, "skill" | "work">): string[] {
  const taken = new Set([...work.keys()].flatMap(withParents));
  const links = skill.files.map(({ path }) => withParents(path).find((part) => !taken.has(part) || work.has(part)));
  return [...new Set(links)].filter((link): link is string => link !== undefined && !work.has(link));
}

function withParents(path: string): string[] {
  return path.split("/").map((_, index, parts) => parts.slice(0, index + 1).join("/"));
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
