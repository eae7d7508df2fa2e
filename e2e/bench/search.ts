import { monitorEventLoopDelay } from "node:perf_hooks";
import { Catalog } from "@/lib/features/skills/catalog";
import { viewWorkspace } from "@/lib/platform/operation/context";
import type { Platform } from "@/lib/platform/platform";
import type { BenchWorkspace } from "./bench-workspace";
import { madeUpText } from "./made-up-skills";
import { ms, printTable, processorTime, roundRobin, time } from "./measure";

const ROUNDS = 200;

/** The catalog's search as `GET /skills` calls it: filtered by access, with a page of 50 and a count. */
async function measureSearch(platform: Platform, size: string) {
  const { revision, db } = await viewWorkspace(platform);
  const readable = new Set((await db.repository.findMany()).map(({ id }) => id));
  const catalog = platform.service(Catalog);
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  let busy = 0;
  const indexing = await time(async () => (busy = await processorTime(() => catalog.prepare(revision))));
  delay.disable();
  printTable(
    `Indexing ${size} skills after a start`,
    ["Time", "Processor time", "Other work waits, p99", "At worst"],
    [[indexing, busy, delay.percentile(99) / 1e6, delay.max / 1e6].map(ms)],
  );

  const search = (query: string, acceptKey: string) =>
    catalog.unsafeSearchPage(revision, query, {
      accept: (entry) => readable.has(entry.repositoryId) && !entry.archived,
      acceptKey,
      prefix: true,
      limit: 51,
    });
  const searchFor = (query: (round: number) => string, acceptKey = "same") => {
    const queries = Array.from({ length: ROUNDS }, (_, round) => query(round));
    return (round: number) => search(queries[round % ROUNDS], acceptKey);
  };
  const cases = {
    "One or two letters": searchFor((round) => madeUpText(round, 1 + (round % 2))),
    "A few words": searchFor((round) => madeUpText(round, 18)),
    "A few words with a typo": searchFor((round) => madeUpText(round, 30).replace(/\w{5}/, "$&q")),
    "A message of 300 characters": searchFor((round) => madeUpText(round, 300)),
    "A message of 2,000 characters": searchFor((round) => madeUpText(round, 2000)),
    "A few words, the first time with these filters": searchFor((round) => madeUpText(round, 18), ""),
  };
  const columns = [await roundRobin(ROUNDS, cases), await roundRobin(ROUNDS, cases, processorTime)];
  printTable(
    `Word search of ${size} skills inside the server (p50 / p95)`,
    ["Query", "Time", "Processor time"],
    Object.keys(cases).map((name, row) => [
      name,
      ...columns.map((column) => `${ms(column[row].p50)} / ${ms(column[row].p95)}`),
    ]),
  );
}

export async function benchSearch(workspaces: BenchWorkspace[]) {
  for (const { inProcess, size } of workspaces) await inProcess((platform) => measureSearch(platform, size));
}
