import { pathToFileURL } from "node:url";
import { build, buildIfStale, CLI } from "./build.mjs";
import { chooseBrowser } from "./choose-browser.mjs";
import { generate } from "./generate.mjs";
import { installIfStale } from "./install.mjs";
import { thisMachine } from "./machine.mjs";
import { runBin, TaskError } from "./run-command.mjs";
import { removeUserSettings } from "./user-settings.mjs";

/** Each runs with the dependencies installed. @type {Record<string, (args: string[]) => Promise<void>>} */
const TASKS = {
  generate,
  build,
  "build-if-stale": buildIfStale,

  async start(args) {
    await buildIfStale();
    // In this process, so that a signal sent to it reaches the server.
    process.argv = [process.execPath, CLI, "serve", ...args];
    await import(pathToFileURL(CLI).href);
  },

  async dev(args) {
    await generate();
    await runBin("tsx", ["lib/cli/main.ts", "serve", "--dev", ...args]);
  },

  lint: (args) => runBin("biome", ["check", ...args]),

  async typecheck(args) {
    await generate();
    await runBin("tsc", args);
  },

  migration: (args) => runBin("tsx", ["prisma/write-migration.ts", ...args]),

  async bench(args) {
    removeUserSettings(process.env);
    await buildIfStale();
    await runBin("tsx", ["e2e/bench/main.ts", ...args]);
  },

  async "test:model"(args) {
    removeUserSettings(process.env);
    await generate();
    await runBin("tsx", ["e2e/real-model/main.ts", ...args]);
  },

  async test(args) {
    if (args.length > 0) {
      throw new TaskError(
        "npm test runs everything. For a part, use `npx vitest run PATH` or `npx playwright test PATH`.",
      );
    }
    removeUserSettings(process.env);
    await buildIfStale();
    process.env.SKILLYARD_TEST_BROWSER = await chooseBrowser(await thisMachine());
    console.error(`Testing with ${process.env.SKILLYARD_TEST_BROWSER}`);
    await runBin("vitest", ["run"]);
    await runBin("playwright", ["test", "--project=studio"]);
  },
};

/** npm passes SIGTERM to the shell that runs the script. Debian's shell ends without passing it on. */
function stopWithParent() {
  const parent = process.ppid;
  const timer = setInterval(() => {
    if (process.ppid === parent) return;
    clearInterval(timer);
    process.kill(process.pid, "SIGTERM");
  }, 200).unref();
}

/** @param {string[]} argv */
export async function runTask([name = "", ...args]) {
  if (process.env.npm_lifecycle_event === name) stopWithParent();
  try {
    const task = new Map(Object.entries(TASKS)).get(name);
    if (!task) throw new TaskError(`There is no task "${name}". The tasks are ${Object.keys(TASKS).join(", ")}.`, 2);
    await installIfStale();
    await task(args);
  } catch (error) {
    if (!(error instanceof TaskError)) throw error;
    console.error(error.message);
    process.exitCode = error.exitCode;
  }
}
