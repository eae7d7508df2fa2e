import { logError } from "@/lib/platform/log";
import type { Platform } from "@/lib/platform/platform";
import { dueForPruning, pruneRun } from "./prune-run";

const HOUR_MILLISECONDS = 60 * 60 * 1000;
const BATCH = 100;

/** Applies the retention setting at start, hourly and when it is saved, with a transaction for each run. */
export class TracePruner {
  #timer = setInterval(() => this.prune(), HOUR_MILLISECONDS).unref();
  #passes = Promise.resolve();
  #closed = false;

  constructor(private readonly platform: Platform) {}

  prune(): Promise<void> {
    this.#passes = this.#passes.then(async () => {
      try {
        while (await this.#pruneBatch());
      } catch (error) {
        logError("Pruning traces", error);
      }
    });
    return this.#passes;
  }

  close(): Promise<void> {
    clearInterval(this.#timer);
    this.#closed = true;
    return this.#passes;
  }

  /** True when more may be due. */
  async #pruneBatch(): Promise<boolean> {
    const { database } = this.platform;
    const { traceDays } = await database.read.workspace.findUniqueOrThrow({ where: { id: 1 } });
    if (traceDays === null) return false;
    const runs = await database.read.run.findMany({
      where: dueForPruning(traceDays),
      select: { id: true, conversationId: true },
      orderBy: { createdAt: "asc" },
      take: BATCH,
    });
    for (const run of runs) {
      if (this.#closed) return false;
      await database.write((tx) => pruneRun(tx, run));
    }
    return runs.length === BATCH;
  }
}
