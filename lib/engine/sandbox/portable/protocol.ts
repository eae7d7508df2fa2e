import type { ScriptLanguage } from "../script-language";
import type { ScriptLimits, WorkFolder } from "../types";

/** A file with `content`, a symbolic link with `target`, or else a folder. The path is absolute. */
export interface Entry {
  path: string;
  mode: number;
  content?: Uint8Array;
  target?: string;
}

export interface ChildJob {
  language: Exclude<ScriptLanguage, "powershell">;
  /** The script's path comes first. */
  args: string[];
  stdin: Uint8Array;
  env: Record<string, string>;
  entries: Entry[];
  limits: ScriptLimits;
  mostFiles: number;
}

export interface ChildResult {
  exitCode: number | null;
  problems: string[];
  work?: WorkFolder;
  /** The symbolic links in the work folder. */
  links?: string[];
}

/** One start of an interpreter, by the job itself or by a script. */
export interface Invocation {
  args: string[];
  cwd: string;
  env: Record<string, string>;
  stdin: Uint8Array;
  /** Whether its output is handed back. Otherwise it goes straight to the server. */
  capture: boolean;
}

export interface Finished {
  exitCode: number;
  stdout: Uint8Array;
  stderr: Uint8Array;
}

export type PythonJob = Invocation & Pick<ChildJob, "entries" | "limits">;
