import type { Readable } from "node:stream";
import { finished } from "node:stream/promises";
import { type Limit, limitProblem } from "../back-end";
import type { LinkedJob, ScriptResult } from "../types";
import type { Jail, Launch } from "./jail";
import { diskLimitPassed, processLimitPassed } from "./usage";
import { readWorkFolder } from "./work-folder";

const LOOK_EVERY_MS = 20;
const OUT_OF_MEMORY = /^(\S*MemoryError\b|FATAL ERROR: .*out of memory|RangeError: Array buffer allocation failed)/m;

/** Starts the script, holds it to its limits, and gathers what it leaves. */
export async function supervise(jail: Jail, job: LinkedJob, launch: Launch): Promise<ScriptResult> {
  const { limits, signal } = job;
  let stoppedBy: Limit | "signal" | undefined;
  const stop = (cause?: Limit | "signal") => {
    if (!cause) return;
    stoppedBy ??= cause;
    jail.kill();
  };

  let room = limits.outputBytes;
  const gather = async (stream: Readable) => {
    const chunks: Buffer[] = [];
    stream.on("data", (chunk: Buffer) => {
      if (room > 0) chunks.push(chunk.subarray(0, room));
      room -= chunk.length;
      if (room < 0) stop("output");
    });
    await finished(stream);
    return Buffer.concat(chunks).toString();
  };
  const outputs = Promise.all([gather(jail.stdout), gather(jail.stderr)]);
  // A script need not read its input.
  jail.stdin.on("error", () => undefined).end(job.stdin ?? "");

  const onAbort = () => stop("signal");
  signal.addEventListener("abort", onAbort);
  const deadline = setTimeout(() => stop("time"), limits.seconds * 1000);
  const look = async () =>
    stop(diskLimitPassed(jail.dirs, limits) ?? (await processLimitPassed(jail.dirs.processes, limits)));
  let looking: Promise<void> | undefined;
  const watch = setInterval(() => {
    // A script whose usage cannot be seen may not go on.
    looking ??= look()
      .catch(jail.kill)
      .finally(() => {
        looking = undefined;
      });
  }, LOOK_EVERY_MS);

  if (signal.aborted) onAbort();
  else jail.start(launch);
  const exitCode = await jail.ended;
  signal.removeEventListener("abort", onAbort);
  clearTimeout(deadline);
  clearInterval(watch);
  await looking;
  const [stdout, stderr] = await outputs;

  const full = stoppedBy === "disk" || stoppedBy === "files" ? stoppedBy : diskLimitPassed(jail.dirs, limits);
  const left = full ? { work: job.work, problems: [], limit: full } : await readWorkFolder(jail.dirs.work, job);
  const ranOutOfMemory = exitCode !== 0 && OUT_OF_MEMORY.test(stderr);
  const reached = new Set([stoppedBy, left.limit, ranOutOfMemory ? ("memory" as const) : undefined]);
  const problems = [...reached].flatMap((limit) => (limit && limit !== "signal" ? [limitProblem(limit, limits)] : []));
  return {
    stdout,
    stderr,
    exitCode: stoppedBy ? null : exitCode,
    problems: [...problems, ...left.problems],
    work: left.work,
  };
}
