import { readdirSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import type { Embedder } from "@/lib/engine/embeddings/embedder";
import { Ranker } from "@/lib/engine/search/ranker";
import { openLocalModel } from "@/lib/features/search/open-embedder";
import { createOutbound } from "@/lib/platform/outbound/outbound";
import { readSettings } from "@/lib/platform/settings";
import { ms, percentile, printTable, time } from "./measure";
import { plainBm25 } from "./routing-baseline";

const POOL = "-pool.jsonl.gz";

const readRows = (file: string) =>
  gunzipSync(readFileSync(file))
    .toString()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** How often the right skill is ranked first, and among the first five, for each set of labelled queries in a folder. */
export async function benchRouting(folder: string) {
  const sets = readdirSync(folder).flatMap((name) => (name.endsWith(POOL) ? name.slice(0, -POOL.length) : []));
  if (sets.length === 0) throw new Error(`${folder} holds no NAME${POOL}.`);
  const settings = readSettings({ ...process.env, SKILLYARD_DATA_DIR: path.join(tmpdir(), "skillyard-bench") });
  const outbound = createOutbound();
  const stop = new AbortController();
  try {
    const embedder = await openLocalModel({ settings, outbound }, { signal: stop.signal });
    for (const set of sets) await benchSet(path.join(folder, set), embedder);
  } finally {
    stop.abort();
    await outbound.close();
  }
}

async function benchSet(prefix: string, embedder: Embedder) {
  const pool = readRows(prefix + POOL).map(({ name, description, body }) => ({ name, description, body: body ?? "" }));
  const queries = readRows(`${prefix}-queries.jsonl.gz`).filter(({ kind }) => kind === "positive");
  const words = new Ranker<number>();
  // The ranker would go on by words alone, and the figures would pass for those of the model.
  const onError = (error: unknown) => {
    throw error;
  };
  const both = new Ranker<number>({ embedder: async () => embedder, onError });
  for (const [at, skill] of pool.entries()) for (const ranker of [words, both]) ranker.set(at, skill);
  const embedding = await time(() => both.embed());

  const topOf = (ranker: Ranker<number>) => async (query: string) =>
    (await ranker.search(query, { limit: 5 })).map(({ id }) => id);
  const methods = {
    "Plain BM25": plainBm25(pool),
    "Words alone": topOf(words),
    "Words and embeddings": topOf(both),
  };
  const rows: string[][] = [];
  for (const [method, search] of Object.entries(methods)) {
    const places: number[] = [];
    const waits: number[] = [];
    for (const { query, expected } of queries) {
      const rank = async () => places.push((await search(query)).findIndex((at) => expected.includes(pool[at].name)));
      waits.push(await time(rank));
    }
    const halves = [1, 0].map((parity) => places.filter((_, at) => at % 2 === parity));
    rows.push([method, ...[...halves, places].map(rates), ms(percentile(waits, 0.5))]);
  }
  printTable(
    `Routing, ${path.basename(prefix)}: hit@1 / recall@5 of ${queries.length} queries among ${pool.length} (embedded in ${ms(embedding)})`,
    ["Method", "Held out (odd)", "Tuned on (even)", "All", "Query p50"],
    rows,
  );
}

function rates(places: number[]): string {
  const within = (top: number) => (100 * places.filter((place) => place >= 0 && place < top).length) / places.length;
  return `${within(1).toFixed(1)} / ${within(5).toFixed(1)}`;
}
