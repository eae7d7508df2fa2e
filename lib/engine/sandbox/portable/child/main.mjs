// Runs one script. Scripts never run as Node code: they are interpreted by just-bash, or by CPython or QuickJS in WebAssembly.
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { send } from "./channels.mjs";
import { preparePython, runPython } from "./python.mjs";

/** For an interpreter's own code, which is not the script's doing. */
const INTERPRETER_BYTES = 96 * 1024 * 1024;
const MOST_PROBLEMS = 5;

const received = once(process, "message");
const pythonWaits = preparePython();
const watchdog = new Worker(new URL("./watchdog.mjs", import.meta.url), { workerData: Number(process.argv[2]) });
// Imported late, so that Python starts meanwhile.
const { Machine } = await import("./machine.mjs");
const interpreters = {
  python: async () => runPython,
  javascript: async () => (await import("./javascript.mjs")).runJavaScript,
  shell: async () => (await import("./shell.mjs")).runShellScript,
};
void pythonWaits.then(interpreters.shell).then(() => process.send?.("waiting"));

const [job] = /** @type {[import("../protocol").ChildJob]} */ (await received);
const run = await interpreters[job.language === "typescript" ? "javascript" : job.language]();
const machine = new Machine(job);
const stagedBytes = job.entries.reduce((sum, { content }) => sum + (content?.length ?? 0), 0);
// Python's thread is given a copy of the files, and hands one back.
watchdog.postMessage(process.memoryUsage.rss() + INTERPRETER_BYTES + 2 * stagedBytes + job.limits.memoryBytes);
process.send?.("started");

const invocation = { args: job.args, cwd: "/work", env: job.env, stdin: job.stdin, capture: false };
const { exitCode, stdout, stderr } = await run(machine, invocation);
send("stdout", stdout);
send("stderr", stderr);
process.send?.({ exitCode, problems: [...machine.problems].slice(0, MOST_PROBLEMS), ...machine.workFolder() });
