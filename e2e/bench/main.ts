import { fork } from "node:child_process";
import { once } from "node:events";
import { cpus } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { benchAgentWork } from "./agent-work";
import { type BenchWorkspace, startBenchWorkspace } from "./bench-workspace";
import { benchBrowser } from "./browser";
import { benchCommandLine } from "./command-line";
import { benchRealImport } from "./real-import";
import { benchLifecycle, benchRequests } from "./requests";
import { benchRouting } from "./routing";
import { benchScripts } from "./scripts";
import { benchSearch } from "./search";
import { benchTurns } from "./turns";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    sizes: { type: "string", default: "100,1000,10000" },
    zips: { type: "string" },
    routing: { type: "string" },
  },
});

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}`);
const model = fork(path.join(import.meta.dirname, "model-process.ts"));
const [modelUrl] = await once(model, "message");
const workspaces: BenchWorkspace[] = [];
const parts = {
  start: () => benchLifecycle(workspaces),
  turns: () => benchTurns(workspaces, modelUrl),
  rest: () => benchRequests(workspaces),
  agents: () => benchAgentWork(workspaces),
  search: () => benchSearch(workspaces),
  cli: () => benchCommandLine(workspaces),
  browser: () => benchBrowser(workspaces),
  scripts: benchScripts,
};

try {
  const unknown = positionals.find((name) => !Object.hasOwn(parts, name));
  if (unknown) throw new Error(`There is no benchmark "${unknown}". Choose from ${Object.keys(parts).join(", ")}.`);
  if (values.zips) await benchRealImport(values.zips);
  if (values.routing) await benchRouting(values.routing);
  const names = positionals.length > 0 || values.routing ? positionals : Object.keys(parts);
  const sizes = names.some((name) => name !== "scripts") ? values.sizes.split(",") : [];
  for (const size of sizes) workspaces.push(await startBenchWorkspace(Number(size), modelUrl));
  for (const name of names) await parts[name]();
} finally {
  await Promise.all(workspaces.map((workspace) => workspace.close()));
  model.kill();
}
