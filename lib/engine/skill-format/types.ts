export interface Diagnostic {
  /** A warning's path is relative to its skill; a refusal's is relative to what was imported. */
  path: string;
  line?: number;
  message: string;
}

/** What `SKILL.md` says. The file stays the truth: this is only a reading of it. */
export interface Manifest {
  /** The handle: a slug of the written name. */
  name: string;
  /** The name as written, where it differs from the handle. */
  title: string | null;
  description: string;
  body: string;
  /** The whole frontmatter. Scalars stay text as written, so `1.10` and `no` survive. */
  fields: Record<string, unknown>;
  allowedTools: string[];
  /** Each is `integration.tool`. */
  requiredTools: string[];
  /** The names of the knowledge sources that it searches. */
  knowledge: string[];
  /** False with `disable-model-invocation: true`: only `/name` activates it. */
  modelInvocable: boolean;
}

export interface SkillFile {
  path: string;
  /** SHA-256 of the bytes, in hex. */
  hash: string;
  size: number;
  executable: boolean;
}

export interface FoundSkill {
  /** Where its `SKILL.md` is in what was imported. */
  path: string;
  manifest: Manifest;
  /** Sorted by path. The manifest is listed as `SKILL.md` in whatever case it was saved. */
  files: SkillFile[];
  /** Covers every file's path, mode and bytes. */
  digest: string;
  warnings: Diagnostic[];
  /** The other `SKILL.md` paths whose folders are identical to this one. */
  copies: string[];
  /** The `SKILL.md` paths below this skill's folder or a copy's. They are its files, not skills. */
  innerManifests: string[];
  readFile(path: string): Promise<Uint8Array>;
}

export interface Refused extends Diagnostic {
  /** Set when different skills share a name, which a choice can settle. */
  duplicate?: { name: string; description: string };
  /** Set instead on the identical copies of such a skill, which follow the choice made for it. */
  isCopy?: boolean;
}

/** Leaves out the skill whose `SKILL.md` is at `path`, or gives it another name. Its identical copies follow. */
export interface Choice {
  path: string;
  skip?: true;
  rename?: string;
}

/** Every `SKILL.md` seen is in exactly one of: a skill's `path`, `copies` or `innerManifests`, `skipped`, `refused`. */
export interface SkillScan {
  skills: FoundSkill[];
  skipped: string[];
  refused: Refused[];
  /** Releases the archive. `readFile` works until then. */
  close(): Promise<void>;
}

export interface ScanOptions {
  /** The file's name as the person knows it, when the path is a temporary file. */
  name?: string;
  /** One that matches no skill refuses the whole scan. */
  choices?: Choice[];
  /** From an earlier import, so their paths may be gone. `choices` win, and then the last for a path. */
  remembered?: Choice[];
  /** An existing folder for temporary files. By default, the system's. */
  scratch?: string;
  /** Aborting rejects the scan with the signal's reason. */
  signal?: AbortSignal;
  /** Counts skills. The total grows when a refused skill has others inside it. */
  onProgress?: (done: number, total: number) => void;
}
