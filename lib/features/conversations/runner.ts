import { describeError } from "@/lib/engine/describe-error";
import type { RunOutcome } from "@/lib/engine/runtime/events";
import { runTurn, type TurnInput } from "@/lib/engine/runtime/run-turn";
import type { Transcript } from "@/lib/engine/runtime/transcript";
import { usageOfRun } from "@/lib/engine/runtime/usage";
import { newId } from "@/lib/platform/ids";
import { logError } from "@/lib/platform/log";
import { type Author, storeAudit } from "@/lib/platform/operation/audit";
import type { Platform } from "@/lib/platform/platform";
import type { RunPlan } from "../agents/plan-run";
import { activationEntries } from "../audit/activation-entries";
import { recordUsage } from "../usage/record-usage";
import { failExpiredRuns } from "./end-abandoned-run";
import type { LoggedEvent } from "./logged-event";
import { renewLease } from "./run-lease";
import { RunLog } from "./run-log";
import type { Variant } from "./variant-schema";

const TEND_MILLISECONDS = 3000;
const STOP = Symbol("stop");

interface Work {
  /** Who started it, or answered its approval. */
  actor: Author;
  agent: { name: string };
  run: { id: string; conversationId: string };
  plan: RunPlan;
  variant: Variant | null;
  /** The run's stored events. */
  earlier: LoggedEvent[];
  transcript: Transcript;
  input: TurnInput;
  /** Only close what is open. */
  stopped?: boolean;
}

/** Executes the runs that this server has leased, apart from any request that watches them. */
export class Runner {
  readonly id = newId("srv");
  #live = new Map<string, { log: RunLog; abort: AbortController; done: Promise<void> }>();
  #timer: NodeJS.Timeout;
  #tending: Promise<void> | null = null;

  constructor(private readonly platform: Platform) {
    this.#timer = setInterval(() => {
      this.#tending ??= this.#tendLeases()
        .catch((error) => logError("Renewing run leases", error))
        .finally(() => (this.#tending = null));
    }, TEND_MILLISECONDS).unref();
  }

  logOf(runId: string): RunLog | undefined {
    return this.#live.get(runId)?.log;
  }

  execute({ actor, agent, run, plan, variant, earlier, stopped, ...turn }: Work): Promise<void> {
    const abort = new AbortController();
    if (stopped) abort.abort(STOP);
    const { conversationId } = run;
    const position = {
      runId: run.id,
      conversationId,
      leaseOwner: this.id,
      lastSeq: earlier.at(-1)?.seq ?? 0,
      entryCount: turn.transcript.length,
    };
    const log = new RunLog(this.platform.database, position, {
      onStoreFailed: (error) => abort.abort(error),
      beforeStore: (tx, events) =>
        storeAudit(
          tx,
          { platform: this.platform, actor },
          activationEntries(plan.attached, events, { agent: agent.name, run: run.id }),
        ),
      onFinish: (tx, events) => recordUsage(tx, run.id, plan.attached, [...earlier, ...events]),
    });
    if (turn.input.kind !== "answer") for (const notice of plan.notices) log.emit(notice);
    const { input, output } = usageOfRun(earlier);
    const done = runTurn({
      ...turn,
      steps: plan.steps,
      limits: plan.limits,
      tokensSpent: (input ?? 0) + (output ?? 0),
      canned: earlier.find((event) => event.type === "run.started")?.canned,
      outputs: variant?.outputs,
      sink: log,
      signal: abort.signal,
    })
      .then((outcome) =>
        log.finish({ ...withCause(outcome, abort.signal), usage: usageOfRun([...earlier, ...log.events]) }),
      )
      .catch((error) => logError(`Run ${run.id}`, error))
      .finally(() => {
        // An answer to an approval may already have started the run again.
        if (this.logOf(run.id) === log) this.#live.delete(run.id);
      });
    this.#live.set(run.id, { log, abort, done });
    return done;
  }

  /** False when the run is not executing here. */
  async stop(runId: string): Promise<boolean> {
    const live = this.#live.get(runId);
    live?.abort.abort(STOP);
    await live?.done;
    return live !== undefined;
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    const live = [...this.#live.values()];
    for (const { abort } of live) abort.abort(new Error("The server was shut down during this run."));
    await Promise.all([this.#tending, ...live.map(({ done }) => done)]);
  }

  async #tendLeases(): Promise<void> {
    const { database } = this.platform;
    const id = { in: [...this.#live.keys()] };
    if (id.in.length > 0) {
      await database.write((tx) => renewLease(tx, id, this.id));
      for (const run of await database.read.run.findMany({ where: { id, stopRequested: true } }))
        void this.stop(run.id);
    }
    await failExpiredRuns(database);
  }
}

/** The engine reports any abort as a stop. Only a person's Stop is one. */
function withCause(outcome: RunOutcome, signal: AbortSignal): RunOutcome {
  if (outcome.status !== "stopped" || signal.reason === STOP) return outcome;
  return { ...outcome, status: "failed", error: describeError(signal.reason) };
}
