// just-bash's own `python3` starts CPython only once it has the script, and shows the files below /host.
// So its CPython build is started here instead, ahead of need, in a thread that serves one invocation.
import { once } from "node:events";
import { Worker } from "node:worker_threads";

/** @type {ReturnType<typeof startThread> | undefined} */
let prepared;

function startThread() {
  const hasJob = new Int32Array(new SharedArrayBuffer(4));
  // WebAssembly calls use this stack, and Python's default recursion limit needs more than a thread's usual one.
  const resourceLimits = { stackSizeMb: 16 };
  const thread = new Worker(new URL("./python-thread.mjs", import.meta.url), {
    workerData: hasJob,
    argv: process.argv.slice(2),
    resourceLimits,
  });
  return { thread, hasJob, waiting: once(thread, "message") };
}

export function preparePython() {
  prepared = startThread();
  return prepared.waiting;
}

/**
 * @param {import("./machine.mjs").Machine} machine
 * @param {import("../protocol").Invocation} invocation
 * @returns {Promise<import("../protocol").Finished>}
 */
export async function runPython(machine, invocation) {
  const { thread, hasJob } = prepared ?? startThread();
  prepared = undefined;
  thread.postMessage({ ...invocation, entries: machine.snapshot(), limits: machine.job.limits });
  Atomics.store(hasJob, 0, 1);
  Atomics.notify(hasJob, 0);
  const { entries, problems, ...finished } = await new Promise((resolve) => {
    thread.on("message", (message) => message !== "waiting" && resolve(message));
  });
  void thread.terminate();
  machine.restore(entries);
  for (const problem of problems) machine.problems.add(problem);
  return finished;
}
