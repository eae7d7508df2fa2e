import { spawn } from "node:child_process";
import { once } from "node:events";

const SETTINGS = [
  ...["--jinja", "--ctx-size", "4096", "--predict", "1024"],
  // Greedy, so that a run can be repeated.
  ...["--temp", "0"],
  // One slot, so that each request finds the last one's prompt in the cache.
  ...["--parallel", "1"],
  // A stopped request is noticed only between batches.
  ...["--batch-size", "64"],
];

/** `llama-server` from PATH, on loopback. `extra` arguments override the settings. */
export async function startLlamaServer(modelFile: string, extra: string[]) {
  const address = ["--host", "127.0.0.1", "--port", "0"];
  const child = spawn("llama-server", ["--model", modelFile, ...SETTINGS, ...extra, ...address]);
  const closed = once(child, "close");
  let output = "";
  const url = await new Promise<string>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk) => {
        output = (output + chunk).slice(-4000);
        const found = /listening on (http\S+)\s/.exec(output)?.[1];
        if (found) resolve(found);
      });
    }
    closed.then(
      () => reject(new Error(`llama-server did not start:\n${output}`)),
      (error) => reject(new Error(`llama-server could not be run (${error.code}). Put llama.cpp's programs on PATH.`)),
    );
  });
  return {
    baseUrl: `${url}/v1`,
    async close() {
      // On SIGTERM it first finishes its work, which can take minutes.
      child.kill("SIGKILL");
      await closed;
    },
  };
}
