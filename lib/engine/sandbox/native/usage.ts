import { readdirSync, readFileSync, statfsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { type Limit, MOST_PROCESSES } from "../back-end";
import { MOST_WORK_FILES, type ScriptLimits } from "../types";
import type { Jail } from "./jail";

const MOST_THREADS = 512;
// Folders and links count here too.
const MOST_ENTRIES = 5 * MOST_WORK_FILES;

export function diskLimitPassed({ work, temporary }: Jail["dirs"], limits: ScriptLimits): Limit | undefined {
  const ofWork = statfsSync(work);
  const ofTemporary = temporary.map((dir) => statfsSync(dir));
  if ([ofWork, ...ofTemporary].some(({ files, ffree }) => files - ffree > MOST_ENTRIES)) return "files";
  const temporaryBytes = sum(ofTemporary.map(({ blocks, bfree, bsize }) => (blocks - bfree) * bsize));
  return ofWork.bfree === 0 || temporaryBytes > limits.diskBytes ? "disk" : undefined;
}

/** Of all the sandbox's processes together, from its own /proc. */
export async function processLimitPassed(proc: string, limits: ScriptLimits): Promise<Limit | undefined> {
  const processes = readdirSync(proc).filter((name) => Number(name) > 1);
  if (processes.length > MOST_PROCESSES) return "processes";
  const statuses = processes.flatMap((pid) => statusOf(`${proc}/${pid}`));
  if (sum(statuses.map(({ text }) => total(text, /^Threads:\s+(\d+)/gm))) > MOST_THREADS) return "processes";

  const kilobytes = limits.memoryBytes / 1024;
  const resident = statuses.map(({ text }) => residentOf(text));
  if (sum(resident) <= kilobytes) return undefined;
  if (Math.max(...resident) > kilobytes) return "memory";
  // A forked child shares its parent's pages. Counting each page once is slow, so it is left until it matters.
  const shares = statuses.map(({ dir, text }) =>
    readFile(`${dir}/smaps_rollup`, "utf8").then(
      (shared) => total(shared, /^(?:Pss_Anon|Pss_Shmem|SwapPss):\s+(\d+)/gm) || residentOf(text),
      (error) => (error.code === "EACCES" ? residentOf(text) : 0),
    ),
  );
  return sum(await Promise.all(shares)) > kilobytes ? "memory" : undefined;
}

function statusOf(dir: string): { dir: string; text: string }[] {
  try {
    const text = readFileSync(`${dir}/status`, "utf8");
    if (/^RssAnon:/m.test(text)) return [{ dir, text }];
    // Once the main thread has ended, only the other threads show the memory.
    const thread = `${dir}/task/${readdirSync(`${dir}/task`).at(-1)}`;
    return [{ dir: thread, text: readFileSync(`${thread}/status`, "utf8") }];
  } catch {
    // It ended meanwhile.
    return [];
  }
}

const residentOf = (status: string) => total(status, /^(?:RssAnon|RssShmem|VmSwap|VmPTE):\s+(\d+)/gm);

const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);

const total = (text: string, fields: RegExp) => sum([...text.matchAll(fields)].map((match) => Number(match[1])));
