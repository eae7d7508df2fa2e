import { existsSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

// just-bash loads it only to strip types, which is done already, and that would take most of a second.
const NOT_NEEDED = "typescript";

/** How to start the sandbox's process so that it reads only its code and packages, and neither writes nor starts a program. */
export function childCommand() {
  // By the package's own name, which holds from the sources, from `dist` and once installed.
  const script = createRequire(import.meta.url).resolve("skillyard/sandbox-child");
  const readable = new Set([dirname(dirname(script))]);

  function allow(name: string, from: string): string {
    const candidates = (createRequire(from).resolve.paths(name) ?? []).map((folder) => join(folder, name));
    const found = candidates.find((folder) => existsSync(folder));
    if (!found) throw new Error(`The portable sandbox needs the package ${name}, which is not installed.`);
    const folder = realpathSync(found);
    if (readable.has(folder)) return folder;
    readable.add(folder);
    const manifest = join(folder, "package.json");
    for (const needed of Object.keys(JSON.parse(readFileSync(manifest, "utf8")).dependencies ?? {})) {
      if (needed !== NOT_NEEDED) allow(needed, manifest);
    }
    return folder;
  }

  const args = [String(process.pid), allow("just-bash", script), allow("sucrase", script)];
  const execArgv = [
    process.allowedNodeEnvironmentFlags.has("--permission") ? "--permission" : "--experimental-permission",
    "--allow-worker",
    "--no-warnings",
    ...[...readable].map((folder) => `--allow-fs-read=${folder}`),
  ];
  return { script, args, execArgv };
}
