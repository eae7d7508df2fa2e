import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { type BackEnd, skillRoot } from "../back-end";
import type { ScriptLanguage } from "../script-language";
import type { LinkedJob } from "../types";
import { viewOptions } from "./host-view";
import { openJail } from "./jail";
import { type Host, planRun, surveyHost } from "./plan-run";
import { serveProxy } from "./proxy";
import { SkillCache } from "./skill-cache";
import { supervise } from "./supervise";
import { fillWorkFolder } from "./work-folder";

export type NativeBackEnd = BackEnd & { languages: ScriptLanguage[] };

// Programs installed there may keep their data beside them.
const GLOBAL_PACKAGES = ["/usr/lib/node_modules", "/usr/local/lib/node_modules"];

export async function createNativeBackEnd(cacheDir: string, privateDirs: string[] = []): Promise<NativeBackEnd> {
  const host = await surveyHost();
  const cache = new SkillCache(path.resolve(cacheDir, "skills"));
  const hidden = [...privateDirs, cacheDir, path.dirname(cacheDir), homedir(), process.cwd(), ...GLOBAL_PACKAGES];
  return {
    name: "native",
    languages: [
      ...(host.python ? ["python" as const] : []),
      ...(["javascript", "typescript", "shell"] as const),
      ...(host.powerShell ? ["powershell" as const] : []),
    ],
    run: (job, language) => cache.use(job.skill, (staged) => runStaged(host, hidden, staged, job, language)),
    close: async () => undefined,
  };
}

async function runStaged(host: Host, hidden: string[], staged: string, job: LinkedJob, language: ScriptLanguage) {
  const { command, shown, variables } = planRun(host, job, language);
  const view = viewOptions(
    [...shown, { at: skillRoot(job.skill), from: staged }],
    hidden.filter((dir) => existsSync(dir)).map((dir) => realpathSync.native(dir)),
  );
  const connect = job.access?.connect?.bind(job.access);
  const jail = await openJail(view, command, job.limits, connect !== undefined);
  const proxy = jail.listener && connect && serveProxy(jail.listener, connect);
  try {
    await fillWorkFolder(jail.dirs.work, job);
    const result = await supervise(jail, job, variables);
    return { ...result, problems: [...result.problems, ...(proxy?.problems ?? [])] };
  } finally {
    jail.kill();
    proxy?.close();
    jail.close();
  }
}
