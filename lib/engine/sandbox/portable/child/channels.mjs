// Pipes to the server. They are written synchronously, so any thread can use them however busy the others are.
import { writeSync } from "node:fs";

const PIPES = { stdout: 4, stderr: 5, limit: 6 };

/** @param {keyof typeof PIPES} pipe @param {Uint8Array} bytes */
export function send(pipe, bytes) {
  for (let sent = 0; sent < bytes.length; ) sent += writeSync(PIPES[pipe], bytes, sent);
}

/** @param {import("../../back-end").Limit} limit @returns {never} */
export function stopAt(limit) {
  send("limit", Buffer.from(`${limit}\n`));
  process.kill(process.pid, "SIGKILL");
  throw new Error(`Stopped at the ${limit} limit.`);
}

/** Where an invocation's output goes. @param {boolean} capture */
export function createOutput(capture) {
  /** @type {Record<"stdout" | "stderr", Uint8Array[]>} */
  const kept = { stdout: [], stderr: [] };
  return {
    /** @param {"stdout" | "stderr"} pipe @param {Uint8Array} bytes */
    write: (pipe, bytes) => void (capture ? kept[pipe].push(Buffer.from(bytes)) : send(pipe, bytes)),
    /** @param {number} exitCode @returns {import("../protocol").Finished} */
    finish: (exitCode) => ({
      exitCode: exitCode & 255,
      stdout: Buffer.concat(kept.stdout),
      stderr: Buffer.concat(kept.stderr),
    }),
  };
}
