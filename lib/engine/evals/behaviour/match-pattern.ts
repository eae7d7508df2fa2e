import { once } from "node:events";
import { Worker } from "node:worker_threads";

const MILLISECONDS = 1000;

const PROGRAM = `
  const { parentPort, workerData } = require("node:worker_threads");
  const match = "new RegExp(pattern, 'i').exec(text)?.[0]";
  parentPort.postMessage(require("node:vm").runInNewContext(match, workerData, { timeout: ${MILLISECONDS} }));
`;

/** The first match, in either case. A pattern can backtrack without end, so it gets a thread and a time limit. */
export async function matchPattern(pattern: string, text: string): Promise<string | undefined> {
  const worker = new Worker(PROGRAM, { eval: true, execArgv: [], workerData: { pattern, text } });
  const [match] = await once(worker, "message");
  return match;
}
