import type { RunEvent, RunOutcome } from "@/lib/engine/runtime/events";
import type { TranscriptEntry } from "@/lib/engine/runtime/transcript";
import type { RunSink } from "@/lib/engine/runtime/types";
import type { Database, Transaction } from "@/lib/platform/db/database";
import { insertRows } from "@/lib/platform/db/insert-rows";
import { readWorkBlob, storeWorkBlobs } from "../work-files/work-blobs";
import { messageRows, readPart } from "./find-conversation";
import { eventRow, type LoggedEvent } from "./logged-event";
import { closeRun, renewLease } from "./run-lease";

/** Text that arrives within this time is one event, which keeps the log short and still reads as a stream. */
const DELTA_MILLISECONDS = 25;
const STORE_MILLISECONDS = 250;

type Delta = Extract<RunEvent, { type: "text.delta" | "step.delta" }>;

export interface RunPosition {
  runId: string;
  conversationId: string;
  leaseOwner: string;
  /** The number of the last stored event. */
  lastSeq: number;
  /** How many transcript entries are stored. */
  entryCount: number;
}

/** A run's numbered events while it runs here: watchers read them from memory, and they are stored in batches. */
export class RunLog implements RunSink<TranscriptEntry> {
  #events: LoggedEvent[] = [];
  #entries: TranscriptEntry[] = [];
  #parts: [hash: string, text: string][] = [];
  #stored = { events: 0, entries: 0 };
  #delta?: Delta;
  #deltaTimer?: NodeJS.Timeout;
  #storeTimer?: NodeJS.Timeout;
  #storing: Promise<unknown> = Promise.resolve();
  #watchers = new Set<() => void>();
  #finishing = false;
  #ended = false;

  constructor(
    private readonly database: Database,
    readonly position: RunPosition,
    private readonly hooks: {
      onStoreFailed(error: unknown): void;
      /** First in the transaction that stores these events. */
      beforeStore(tx: Transaction, events: LoggedEvent[]): Promise<void>;
      /** In the transaction that stores the end. */
      onFinish(tx: Transaction, events: LoggedEvent[]): Promise<void>;
    },
  ) {}

  get events(): readonly LoggedEvent[] {
    return this.#events;
  }

  emit(event: RunEvent): void {
    if (event.type !== "text.delta" && event.type !== "step.delta") {
      this.#sealDelta();
      this.#publish(this.#numbered(event));
    } else if (this.#delta) {
      // Another step's text always comes after an event that sealed this one.
      this.#delta.text += event.text;
    } else {
      this.#delta = { ...event };
      this.#deltaTimer = setTimeout(() => this.#sealDelta(), DELTA_MILLISECONDS);
    }
  }

  append(entry: TranscriptEntry): void {
    this.#entries.push(entry);
    this.#storeSoon();
  }

  storePart(hash: string, text: string): void {
    this.#parts.push([hash, text]);
  }

  async readPart(hash: string): Promise<string> {
    await this.commit();
    return readPart(this.database.read, this.position.conversationId, hash);
  }

  storeFiles(bytesByHash: Map<string, Uint8Array>): Promise<void> {
    return storeWorkBlobs(this.database, this.position.conversationId, bytesByHash);
  }

  readFile(hash: string): Promise<Uint8Array> {
    return readWorkBlob(this.database.read, this.position.conversationId, hash);
  }

  async commit(): Promise<void> {
    await (this.#finishing ? this.#storing : this.#store());
  }

  /** Watchers hear of the end only once it is durable. If it cannot be stored, they hear that instead. */
  async finish(outcome: RunOutcome): Promise<void> {
    this.#sealDelta();
    this.#finishing = true;
    let last = this.#numbered({ type: "run.finished", ...outcome });
    try {
      await this.#store({ ...last, ...outcome });
    } catch (error) {
      last = this.#numbered({
        type: "run.finished",
        status: "failed",
        text: outcome.text,
        error: "The run could not be stored.",
      });
      throw error;
    } finally {
      this.#ended = true;
      this.#publish(last);
    }
  }

  async *follow(after: number, signal?: AbortSignal): AsyncGenerator<LoggedEvent> {
    let wake = () => {};
    const watcher = () => wake();
    this.#watchers.add(watcher);
    signal?.addEventListener("abort", watcher);
    try {
      for (let index = after - this.position.lastSeq; !signal?.aborted; ) {
        const event = this.#events[index];
        if (event) {
          index += 1;
          yield event;
        } else if (this.#ended) return;
        else await new Promise<void>((resolve) => (wake = resolve));
      }
    } finally {
      this.#watchers.delete(watcher);
      signal?.removeEventListener("abort", watcher);
    }
  }

  #numbered(event: RunEvent): LoggedEvent {
    return { ...event, seq: this.position.lastSeq + this.#events.length + 1, at: Date.now() };
  }

  #publish(event: LoggedEvent): void {
    this.#events.push(event);
    if (!this.#ended) this.#storeSoon();
    for (const watcher of this.#watchers) watcher();
  }

  #sealDelta(): void {
    clearTimeout(this.#deltaTimer);
    if (this.#delta) this.#publish(this.#numbered(this.#delta));
    this.#delta = undefined;
  }

  #storeSoon(): void {
    this.#storeTimer ??= setTimeout(() => this.#store().catch(this.hooks.onStoreFailed), STORE_MILLISECONDS);
  }

  /** One write at a time. What a failed one held goes with the next. */
  #store(last?: LoggedEvent & RunOutcome): Promise<void> {
    clearTimeout(this.#storeTimer);
    this.#storeTimer = undefined;
    const write = () => this.#writePending(last);
    const stored = this.#storing.then(write, write);
    this.#storing = stored;
    return stored;
  }

  async #writePending(last?: LoggedEvent & RunOutcome): Promise<void> {
    const { runId, conversationId, leaseOwner, entryCount } = this.position;
    const events = this.#events.slice(this.#stored.events);
    const entries = this.#entries.slice(this.#stored.entries);
    const parts = this.#parts.map(([hash, text]) => ({ conversationId, hash, text }));
    await this.database.write(async (tx) => {
      await this.hooks.beforeStore(tx, events);
      const held = await (last
        ? closeRun(tx, { id: runId, conversationId }, { leaseOwner }, last)
        : renewLease(tx, runId, leaseOwner));
      if (!held) throw new Error("This server lost its lease on the run.");
      const first = entryCount + this.#stored.entries;
      await insertRows(
        tx,
        "RunEvent",
        [...events, ...(last ? [last] : [])].map((event) => eventRow(runId, event)),
      );
      await insertRows(tx, "Message", messageRows(conversationId, first, entries));
      await insertRows(tx, "RequestPart", parts, { skipDuplicates: true });
      if (last) await this.hooks.onFinish(tx, [...this.#events, last]);
    });
    this.#stored.events += events.length;
    this.#stored.entries += entries.length;
    this.#parts.splice(0, parts.length);
  }
}
