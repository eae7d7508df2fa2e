export interface ScriptLimits {
  seconds: number;
  memoryBytes: number;
  /** Of stdout and stderr together. */
  outputBytes: number;
  /** Of the work folder, and again of temporary files. */
  diskBytes: number;
}

const MEGABYTE = 1024 * 1024;

export const DEFAULT_SCRIPT_LIMITS: ScriptLimits = {
  seconds: 60,
  memoryBytes: 512 * MEGABYTE,
  outputBytes: MEGABYTE,
  diskBytes: 100 * MEGABYTE,
};

export const MOST_WORK_FILES = 1000;

/** Regular files only, by their path below the folder, with forward slashes. */
export type WorkFolder = Map<string, Uint8Array>;

export interface SkillFolder {
  name: string;
  /** The same for the same files, so that staging can be reused. */
  digest: string;
  files: { path: string; size: number; executable: boolean }[];
  readFile(path: string): Promise<Uint8Array>;
}

export interface ScriptCall {
  /** From the skill's root. */
  path: string;
  args: string[];
  stdin?: string;
  work: WorkFolder;
  /** Leaves out the hosts and secrets that the version was granted. */
  withoutGrants?: boolean;
  signal: AbortSignal;
}

/** What only the native back end can give. All is off when left out. */
export interface ScriptAccess {
  /** A virtual environment's folder on the host. */
  pythonEnvironment?: string;
  variables?: Record<string, string>;
  /** Opens a connection for the script, or rejects with the reason why not. Nothing else leaves the sandbox. */
  connect?(host: string, port: number): Promise<import("node:stream").Duplex>;
}

export interface ScriptJob extends ScriptCall {
  skill: SkillFolder;
  limits: ScriptLimits;
  access?: ScriptAccess;
}

export interface LinkedJob extends ScriptJob {
  /** The skill's files that the work folder shows, each as a symbolic link at the same path. */
  links?: string[];
}

/** All of a job that is known before a script is chosen. */
export type ScriptSetting = Pick<ScriptJob, "skill" | "limits" | "access">;

export interface ScriptResult {
  stdout: string;
  stderr: string;
  /** Null when it was ended from outside. */
  exitCode: number | null;
  /** Plain sentences for the model and the tester: a limit that was reached, a missing package or program, a refused host. */
  problems: string[];
  /** The folder as the script left it, or as it was given when that cannot be kept. */
  work: WorkFolder;
}

export type BackEndName = "native" | "portable";
