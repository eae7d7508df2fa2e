import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";

export const CLI = path.join(import.meta.dirname, "../../dist/cli.js");

/** `skillyard serve` from the production build. */
export const startBuiltServer = (env: Record<string, string>) => startServerProcess([CLI, "serve"], env);

/** The API from its sources, for tests that kill it and have no build. */
export const startApiProcess = (env: Record<string, string>) =>
  startServerProcess(["--import", "tsx", path.join(import.meta.dirname, "api-process.ts")], env);

async function startServerProcess(args: string[], env: Record<string, string>) {
  const child = spawn(process.execPath, args, { env: { ...process.env, ...env } });
  const exited = once(child, "exit");
  let output = "";
  const url = await new Promise<string>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk) => {
        output += chunk;
        const address = /running at (\S+)\s/.exec(output)?.[1];
        if (address) resolve(address);
      });
    }
    exited.then(() => reject(new Error(`The server did not start:\n${output}`)));
  });
  return {
    url,
    pid: child.pid,
    output: () => output,
    async stop(signal: NodeJS.Signals = "SIGTERM") {
      child.kill(signal);
      await exited;
    },
  };
}
