import { fork } from "node:child_process";
import type { Socket } from "node:net";
import type { Limit } from "../back-end";
import { childCommand } from "./child-command";
import type { ChildJob, ChildResult } from "./protocol";

export type SandboxProcess = ReturnType<typeof startSandboxProcess>;
type Outcome = ChildResult & { stdout: string; stderr: string; limit?: Limit };

/** The shell holds its output until it ends, so it stops itself on time and has this long to hand it over. */
const SHELL_GRACE_MS = 500;

let command: ReturnType<typeof childCommand> | undefined;

/** Serves one job. It keeps the server alive only while something waits for it. */
export function startSandboxProcess() {
  command ??= childCommand();
  const child = fork(command.script, command.args, {
    execArgv: command.execArgv,
    env: {} as NodeJS.ProcessEnv,
    serialization: "advanced",
    // The last three are those of child/channels.mjs.
    stdio: ["ignore", "ignore", "inherit", "ipc", "pipe", "pipe", "pipe"],
  });
  const pipes = (child.stdio as unknown[]).slice(4) as [Socket, Socket, Socket];
  const hold = (how: "ref" | "unref") => {
    for (const handle of [child, child.channel, ...pipes]) handle?.[how]();
  };
  hold("unref");
  const kill = () => void child.kill("SIGKILL");
  const ended = new Promise<void>((resolve) => child.on("close", () => resolve()));
  const waiting = new Promise((resolve) => child.once("message", resolve));
  let failure: Error | undefined;
  child.on("error", (error) => {
    failure ??= error;
  });
  let holders = 0;

  async function holding(promise: Promise<unknown>) {
    if (holders++ === 0) hold("ref");
    await promise;
    if (--holders === 0) hold("unref");
  }

  async function run(job: ChildJob, signal: AbortSignal): Promise<Outcome> {
    let limit: Limit | undefined;
    let result: ChildResult | undefined;
    const stopAt = (reached: Limit) => {
      limit ??= reached;
      kill();
    };
    let room = job.limits.outputBytes;
    const [stdout, stderr] = [pipes[0], pipes[1]].map((pipe) => {
      const chunks: Buffer[] = [];
      pipe.on("data", (chunk: Buffer) => {
        if (room > 0) chunks.push(chunk.subarray(0, room));
        room -= chunk.length;
        if (room < 0) stopAt("output");
      });
      // As a stream, which leaves out a character that the limit cut in two.
      return () => new TextDecoder("utf-8", { ignoreBOM: true }).decode(Buffer.concat(chunks), { stream: room < 0 });
    }) as [() => string, () => string];
    pipes[2].on("data", (name: Buffer) => stopAt(name.toString().split("\n")[0] as Limit));

    const allowed = job.limits.seconds * 1000 + (job.language === "shell" ? SHELL_GRACE_MS : 0);
    // The script's time starts when the process takes the job. A process that never does is stopped as well.
    let timer = setTimeout(stopAt, allowed + 30_000, "time");
    child.on("message", (message: "waiting" | "started" | ChildResult) => {
      if (message === "started") {
        clearTimeout(timer);
        timer = setTimeout(stopAt, allowed, "time");
      } else if (message !== "waiting") {
        result = message;
        kill();
      }
    });
    signal.addEventListener("abort", kill);
    child.send(job);
    await holding(ended);
    clearTimeout(timer);
    signal.removeEventListener("abort", kill);

    const output = { stdout: stdout(), stderr: stderr() };
    if (result && !limit) return { ...output, ...result };
    if (room < 0) limit = "output";
    const cause = failure?.message ?? child.signalCode ?? `exit code ${child.exitCode}`;
    const problems = limit || child.killed ? [] : [`The sandbox ended unexpectedly (${cause}).`];
    return { ...output, exitCode: null, problems, limit };
  }

  return {
    run,
    ended,
    ready: () => holding(Promise.race([waiting, ended])),
    stop() {
      kill();
      return holding(ended);
    },
  };
}
