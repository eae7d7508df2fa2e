import { availableParallelism } from "node:os";
import pLimit, { type LimitFunction } from "p-limit";
import { Refusal } from "../skill-format/refusal";
import type { BackEnd } from "./back-end";
import { type Choice, chooseBackEnd } from "./choose-back-end";
import { missingNeeds } from "./missing-needs";
import { resolveScript } from "./resolve-script";
import type { ScriptLanguage } from "./script-language";
import { readOnlyAdvice, skillLinks } from "./skill-links";
import type { BackEndName, ScriptJob, ScriptResult, ScriptSetting } from "./types";

export interface SandboxOptions {
  cacheDir: string;
  backEnd: "auto" | BackEndName;
  concurrency?: number;
  /** Folders that no script may see, even if they lie among the system's. The cache, home and current folder always are. */
  privateDirs?: string[];
}

export interface SandboxStatus {
  backEnd: BackEndName | null;
  /** Why it is not the native one, and how to get that. */
  reason: string | null;
  languages: ScriptLanguage[];
}

const WAITING_PER_SLOT = 16;

const LANGUAGE_NAMES: Record<ScriptLanguage, string> = {
  python: "Python",
  javascript: "JavaScript",
  typescript: "TypeScript",
  shell: "Bash",
  powershell: "PowerShell",
};

export class Sandbox {
  readonly #slots: LimitFunction;
  readonly #closing = new AbortController();
  readonly #running = new Set<Promise<unknown>>();
  #choice?: Promise<Choice>;

  constructor(private readonly options: SandboxOptions) {
    this.#slots = pLimit(options.concurrency ?? Math.min(8, Math.max(2, availableParallelism())));
  }

  async status(): Promise<SandboxStatus> {
    const { backEnd, reason, languages } = await this.#choose();
    return { backEnd: backEnd?.name ?? null, reason, languages };
  }

  /** Throws a `Refusal` when the script cannot be started. A script that fails is a result. */
  async run(call: ScriptJob): Promise<ScriptResult> {
    const { job, language } = await resolveScript(call);
    if (this.#closing.signal.aborted) throw new Refusal("Scripts cannot run, since the server is stopping.");
    const { backEnd, reason, languages } = await this.#choose();
    if (!backEnd) throw new Refusal(`Scripts cannot run here. ${reason}`);
    if (!languages.includes(language)) {
      const why = backEnd.name === "native" ? "is not installed on the server" : "needs the native sandbox";
      throw new Refusal(`"${job.path}" cannot run here, since ${LANGUAGE_NAMES[language]} ${why}.`);
    }
    if ([...job.work.values()].reduce((bytes, file) => bytes + file.length, 0) > job.limits.diskBytes) {
      throw new Refusal("The script cannot start, since the work folder already holds more than the disk limit.");
    }
    if (this.#slots.pendingCount >= this.#slots.concurrency * WAITING_PER_SLOT) {
      throw new Refusal("Too many scripts are waiting to run. Try again in a moment.");
    }
    const result = await this.#runInTurn(backEnd, job, language);
    const { stderr, problems } = result;
    const advice = [...missingNeeds(stderr, backEnd.name), ...readOnlyAdvice([stderr, ...problems].join(), job.skill)];
    return { ...result, problems: [...problems, ...advice] };
  }

  /** For when a script is likely to follow, such as while the model reads a skill that it has just activated. */
  async warm(setting: ScriptSetting): Promise<void> {
    const { backEnd } = await this.#choose();
    if (!this.#closing.signal.aborted) await backEnd?.warm(setting);
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.allSettled(this.#running);
    await (await this.#choice)?.backEnd?.close();
  }

  #choose(): Promise<Choice> {
    this.#choice ??= chooseBackEnd(this.options);
    return this.#choice;
  }

  #runInTurn(backEnd: BackEnd, job: ScriptJob, language: ScriptLanguage): Promise<ScriptResult> {
    const signal = AbortSignal.any([job.signal, this.#closing.signal]);
    return new Promise((resolve, reject) => {
      const leaveQueue = () => resolve({ stdout: "", stderr: "", exitCode: null, problems: [], work: job.work });
      if (signal.aborted) return leaveQueue();
      signal.addEventListener("abort", leaveQueue);
      const turn = this.#slots(async () => {
        signal.removeEventListener("abort", leaveQueue);
        if (!signal.aborted) resolve(await backEnd.run({ ...job, signal, links: await skillLinks(job) }, language));
      })
        .catch(reject)
        .finally(() => this.#running.delete(turn));
      this.#running.add(turn);
    });
  }
}
