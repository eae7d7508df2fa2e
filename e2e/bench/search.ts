import { monitorEventLoopDelay } from "node:perf_hooks";
import { Catalog } from "@/lib/features/skills/catalog";
import { viewWorkspace } from "@/lib/platform/operation/context";
import type { Platform } from "@/lib/platform/platform";
import type { BenchWorkspace } from "./bench-workspace";
import { madeUpText } from "./made-up-skills";
import { ms, printTable, roundRobin, time } from "./measure";
import { printBySize } from "./requests";

/** The catalog's search as `GET /skills` calls it: filtered by access, with a page of 50 and a count. */
export async function measureSearch(platform: Platform) {
  const { revision, db } = await viewWorkspace(platform);
  const readable = new Set((await db.repository.findMany()).map(({ id }) => id));
  const catalog = platform.service(Catalog);
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  const indexing = await time(() => catalog.prepare(revision));
  delay.disable();

  const search = (query: string) =>
    catalog.unsafeSearchPage(revision, query, {
      accept: (entry) => readable.has(entry.repositoryId) && !entry.archived,
      prefix: true,
      limit: 51,
    });
  const timings = await roundRobin(300, {
    "One or two letters": (round) => search(madeUpText(round, 1 + (round % 2))),
    "A few words": (round) => search(madeUpText(round, 18)),
    "A few words with a typo": (round) => search(madeUpText(round, 30).replace(/\w{5}/, "$&q")),
    "A message of 300 characters": (round) => search(madeUpText(round, 300)),
    "A message of 2,000 characters": (round) => search(madeUpText(round, 2000)),
  });
  return { timings, indexing: [indexing, delay.percentile(99) / 1e6, delay.max / 1e6] };
}

export async function benchSearch(workspaces: BenchWorkspace[]) {
  const rows: string[][] = [];
  await printBySize("Word search inside the server", workspaces, async ({ inProcess, size }) => {
    const { timings, indexing } = await inProcess(measureSearch);
    rows.push([size, ...indexing.map(ms)]);
    return timings;
  });
  printTable("Indexing after a start", ["Skills", "Time", "Other work waits, p99", "At worst"], rows);
}
