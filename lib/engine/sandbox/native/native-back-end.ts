import { existsSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { type BackEnd, skillRoot } from "../back-end";
import type { ScriptLanguage } from "../script-language";
import type { LinkedJob, ScriptSetting } from "../types";
import { viewOptions } from "./host-view";
import { openJail } from "./jail";
import { planRun, surveyHost } from "./plan-run";
import { serveProxy } from "./proxy";
import { SkillCache } from "./skill-cache";
import { SpareJail } from "./spare-jail";
import { supervise } from "./supervise";
import { fillWorkFolder } from "./work-folder";

export type NativeBackEnd = BackEnd & { languages: ScriptLanguage[] };

// Programs installed there may keep their data beside them.
const GLOBAL_PACKAGES = ["/usr/lib/node_modules", "/usr/local/lib/node_modules"];

export async function createNativeBackEnd(cacheDir: string, privateDirs: string[] = []): Promise<NativeBackEnd> {
  const host = await surveyHost();
  const cache = new SkillCache(path.resolve(cacheDir, "skills"));
  const hidden = [...privateDirs, cacheDir, path.dirname(cacheDir), homedir(), process.cwd(), ...GLOBAL_PACKAGES];
  const spare = new SpareJail();

  function design(staged: string, setting: ScriptSetting, language: ScriptLanguage) {
    const { shown, ...plan } = planRun(host, setting, language);
    const view = viewOptions(
      [...shown, { at: skillRoot(setting.skill), from: staged }],
      hidden.filter((dir) => existsSync(dir)).map((dir) => realpathSync.native(dir)),
    );
    const network = setting.access?.connect !== undefined;
    // A skill that left the cache and came back has the same path, and is another folder.
    const key = JSON.stringify([view, setting.limits, network, statSync(staged).ino]);
    return { ...plan, key, open: () => openJail(view, setting.limits, network) };
  }

  async function run(staged: string, job: LinkedJob, language: ScriptLanguage) {
    const { interpreter, variables, key, open } = design(staged, job, language);
    const jail = (await spare.take(key)) ?? (await open());
    const connect = job.access?.connect?.bind(job.access);
    const proxy = jail.listener && connect && serveProxy(jail.listener, connect);
    try {
      await fillWorkFolder(jail.dirs.work, job);
      const command = [...interpreter, `${skillRoot(job.skill)}/${job.path}`, ...job.args];
      const result = await supervise(jail, job, { command, variables });
      return { ...result, problems: [...result.problems, ...(proxy?.problems ?? [])] };
    } finally {
      jail.kill();
      proxy?.close();
      jail.close();
    }
  }

  return {
    name: "native",
    languages: [
      ...(host.python ? ["python" as const] : []),
      ...(["javascript", "typescript", "shell"] as const),
      ...(host.powerShell ? ["powershell" as const] : []),
    ],
    run: (job, language) => cache.use(job.skill, (staged) => run(staged, job, language)),
    warm: (setting) =>
      cache.use(setting.skill, (staged) => {
        // JavaScript and shell get the same sandbox.
        const { key, open } = design(staged, setting, "python");
        return spare.keep(key, open);
      }),
    close: () => spare.close(),
  };
}
