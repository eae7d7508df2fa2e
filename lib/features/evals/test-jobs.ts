import { setImmediate as nextTurn } from "node:timers/promises";
import pLimit from "p-limit";
import { describeError } from "@/lib/engine/describe-error";
import { insertRows } from "@/lib/platform/db/insert-rows";
import { conflict } from "@/lib/platform/errors";
import { newId } from "@/lib/platform/ids";
import { logError } from "@/lib/platform/log";
import { change } from "@/lib/platform/operation/change";
import type { Context } from "@/lib/platform/operation/context";
import type { Platform } from "@/lib/platform/platform";
import type { TestKind } from "./test-run-schema";
import { settingOf, type TestTarget } from "./test-target";

const AT_ONCE = 4;
const MOST_JOBS = 8;
const STORE_MILLISECONDS = 500;
const LEASE_MILLISECONDS = 15_000;

export interface Bench {
  /** Aborts on Cancel, and at shutdown. */
  signal: AbortSignal;
  /** Does a few at a time, and counts each as one of the job's `total`. Gives the results in the items' order. */
  each<Item, Result>(items: Item[], work: (item: Item) => Promise<Result>): Promise<Result[]>;
  /** Adds to the run's results, which can be read while it goes on. */
  record(result: object): void;
}

export interface TestJob {
  kind: TestKind;
  options: object;
  casesHash: string;
  /** At most, since a job may find that it needs less. */
  total: number;
  work(bench: Bench): Promise<{ passed: boolean; summary: object }>;
}

const lease = () => new Date(Date.now() + LEASE_MILLISECONDS);

/** Executes test runs apart from the requests that watch them. */
export class TestJobs {
  #live = new Map<AbortController, Promise<void>>();

  constructor(private readonly platform: Platform) {}

  async start(context: Context, target: TestTarget, job: TestJob): Promise<{ id: string }> {
    const { agent, skill, version, step, allowWrites } = target;
    const { kind, casesHash, total } = job;
    if (this.#live.size >= MOST_JOBS)
      throw conflict(`${MOST_JOBS} tests are running already. Wait for one, or cancel it.`);
    const id = newId("tst");
    await change(context, async ({ tx, audit }) => {
      await tx.testRun.create({
        data: {
          ...{
            id,
            kind,
            casesHash,
            total,
            options: JSON.stringify(job.options),
            status: "running",
            leaseExpiresAt: lease(),
          },
          ...{ skillId: skill.id, version: version.number, digest: version.digest, agentId: agent.id, step: step.name },
          ...{
            model: step.modelName,
            estimate: step.model.provider === "rehearsal",
            setting: settingOf(target.resolved),
          },
          ...{ authorId: context.actor.id, author: context.actor.name },
        },
      });
      const detail = { kind, agent: agent.name, version: version.number, allowWrites };
      audit({ action: "test.started", subject: { id, name: skill.ref }, detail });
    });
    const abort = new AbortController();
    const done = this.#execute(id, job, abort)
      .catch((error) => logError(`Test run ${id}`, error))
      .finally(() => this.#live.delete(abort));
    this.#live.set(abort, done);
    return { id };
  }

  async close(): Promise<void> {
    for (const abort of this.#live.keys()) abort.abort(new Error("The server was shut down during this test."));
    await Promise.all(this.#live.values());
  }

  async #execute(id: string, job: TestJob, abort: AbortController): Promise<void> {
    const { signal } = abort;
    const results: { testRunId: string; seq: number; data: string }[] = [];
    const progress = { done: 0, stored: 0 };
    const oneAtATime = pLimit(1);
    // Each write also finds out whether the run was cancelled, on any server.
    const store = (data: object) =>
      oneAtATime(async () => {
        const fresh = results.slice(progress.stored);
        await this.platform.database.write(async (tx) => {
          const { count } = await tx.testRun.updateMany({
            where: { id, status: "running" },
            data: { done: progress.done, ...data },
          });
          if (count === 0) abort.abort();
          else await insertRows(tx, "TestResult", fresh);
        });
        progress.stored += fresh.length;
      });
    const timer = setInterval(
      () => store({ leaseExpiresAt: lease() }).catch((error) => abort.abort(error)),
      STORE_MILLISECONDS,
    );
    const limit = pLimit(AT_ONCE);
    const ending = await job
      .work({
        signal,
        record: (result) =>
          signal.aborted || results.push({ testRunId: id, seq: results.length, data: JSON.stringify(result) }),
        each: (items, work) =>
          limit.map(items, async (item) => {
            // Rehearsal never waits for the network, and would hold up other requests.
            await nextTurn(undefined, { signal });
            const result = await work(item);
            signal.throwIfAborted();
            progress.done += 1;
            return result;
          }),
      })
      .then(
        ({ passed, summary }) => ({ status: "completed", passed, summary: JSON.stringify(summary), done: job.total }),
        (error) => ({
          status: "failed",
          error: describeError(signal.aborted ? signal.reason : error).replaceAll("\0", ""),
        }),
      );
    clearInterval(timer);
    abort.abort();
    await store({ ...ending, leaseExpiresAt: null });
  }
}
