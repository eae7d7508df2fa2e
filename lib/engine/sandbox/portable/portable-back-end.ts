import { Refusal } from "../../skill-format/refusal";
import { type BackEnd, limitProblem, skillRoot, skillVariables, WORK_DIR } from "../back-end";
import { isPlainName, leftOutProblems } from "../kept-files";
import type { ScriptLanguage } from "../script-language";
import { type LinkedJob, MOST_WORK_FILES, type ScriptResult } from "../types";
import type { ChildJob } from "./protocol";
import { type SandboxProcess, startSandboxProcess } from "./sandbox-process";

const SPARE_IDLE_MS = 5 * 60_000;

const NO_ACCESS =
  "The portable sandbox cannot give a script network access, secrets or a Python environment. Those need the native sandbox.";

export interface PortableBackEnd extends BackEnd {
  /** Starts a spare process unless there is one, and resolves once it waits for its job. */
  warm(): Promise<void>;
}

export function createPortableBackEnd(): PortableBackEnd {
  const processes = new Set<SandboxProcess>();
  let spare: SandboxProcess | undefined;
  let idle: NodeJS.Timeout | undefined;
  let closed = false;

  function start() {
    const started = startSandboxProcess();
    processes.add(started);
    void started.ended.then(() => {
      processes.delete(started);
      if (spare === started) spare = undefined;
    });
    return started;
  }

  function take() {
    const taken = spare;
    spare = undefined;
    clearTimeout(idle);
    return taken;
  }

  function keepSpare() {
    if (closed) return;
    spare ??= start();
    clearTimeout(idle);
    idle = setTimeout(() => take()?.stop(), SPARE_IDLE_MS).unref();
  }

  return {
    name: "portable",
    async warm() {
      keepSpare();
      await spare?.ready();
    },
    async run(job, language): Promise<ScriptResult> {
      if (language === "powershell") throw new Refusal("PowerShell scripts need the native sandbox.");
      const childJob = await toChildJob(job, language);
      if (closed || job.signal.aborted) return { stdout: "", stderr: "", exitCode: null, problems: [], work: job.work };
      const { limit, links = [], ...outcome } = await (take() ?? start()).run(childJob, job.signal);
      // Only now, so that its start takes no processor time from the script.
      keepSpare();
      const problems = limit ? [limitProblem(limit, job.limits)] : outcome.problems;
      if (outcome.exitCode !== 0 && hasAccess(job)) problems.push(NO_ACCESS);
      if (!outcome.work) return { ...outcome, problems, work: job.work };
      const given = new Set(job.links);
      const leftOut = [
        ...links.filter((path) => !given.has(path)),
        ...[...outcome.work.keys()].filter((path) => !isPlainName(path)),
      ];
      for (const path of leftOut) outcome.work.delete(path);
      return { ...outcome, problems: [...problems, ...leftOutProblems(leftOut)], work: outcome.work };
    },
    async close() {
      closed = true;
      take();
      await Promise.all([...processes].map((each) => each.stop()));
    },
  };
}

function hasAccess({ access }: LinkedJob): boolean {
  return Boolean(access?.pythonEnvironment || access?.connect || Object.keys(access?.variables ?? {}).length);
}

async function toChildJob(job: LinkedJob, language: Exclude<ScriptLanguage, "powershell">): Promise<ChildJob> {
  const root = skillRoot(job.skill);
  const entries: ChildJob["entries"] = [];
  for (const { path, executable } of job.skill.files) {
    const content = await job.skill.readFile(path);
    // Archives often lose the executable bit.
    const runnable = executable || Buffer.from(content.subarray(0, 5)).includes("#!");
    entries.push({ path: `${root}/${path}`, content, mode: runnable ? 0o755 : 0o644 });
  }
  for (const [path, content] of job.work) entries.push({ path: `${WORK_DIR}/${path}`, content, mode: 0o644 });
  for (const path of job.links ?? [])
    entries.push({ path: `${WORK_DIR}/${path}`, target: `${root}/${path}`, mode: 0o777 });
  return {
    language,
    args: [`${root}/${job.path}`, ...job.args],
    stdin: Buffer.from(job.stdin ?? ""),
    env: {
      HOME: "/tmp",
      TMPDIR: "/tmp",
      LANG: "C.UTF-8",
      PATH: "/usr/bin:/bin",
      PYTHONPATH: root,
      ...skillVariables(job.skill),
    },
    entries,
    limits: job.limits,
    mostFiles: MOST_WORK_FILES,
  };
}
