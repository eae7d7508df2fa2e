import { ORPCError } from "@orpc/client";
import type { ApiClient } from "@/lib/api/client";
import type { LoggedEvent } from "@/lib/features/conversations/logged-event";
import type { Variant } from "@/lib/features/conversations/variant-schema";
import { lastSeqOf, type Run, statusOf, withEvent } from "./run";

const RETRY_MILLISECONDS = 1000;

export interface Conversation {
  /** Null until the first run starts. */
  id: string | null;
  /** Null until it is loaded or started. */
  about: { agent: string; draft: boolean; own: boolean; variant: Variant | null } | null;
  runs: Run[];
  /** Why it could not be read, or followed any further. */
  error: Error | null;
  reconnecting: boolean;
}

/** From a tool's name to its canned result. */
export type Canned = Record<string, string>;
/** `variant` counts only when it starts the conversation. */
export type Sendable = (Message | ToolCall) & { canned?: Canned; variant?: Variant };
/** `files` are the IDs of uploads. */
export type Message = { kind: "message"; text: string; files?: string[] };
export type ToolCall = { kind: "tool"; step: string; tool: string; input: Record<string, unknown> };

const blank = (id: string | null): Conversation => ({ id, about: null, runs: [], error: null, reconnecting: false });

/** Holds the open conversation and follows its last run. Leaving it ends only the watching, never the run. */
export class ConversationStore {
  #state: Conversation;
  #listeners = new Set<() => void>();
  #visit: AbortController | null = null;

  constructor(
    private readonly client: ApiClient,
    id: string | null,
  ) {
    this.#state = blank(id);
  }

  read = () => this.#state;

  subscribe = (listener: () => void) => {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  };

  /** Does nothing for the conversation that is open, such as the one that `send` just started. */
  async open(id: string | null): Promise<void> {
    if (this.#visit && id === this.#state.id) return;
    this.#update(blank(id));
    await this.reload();
  }

  async reload(): Promise<void> {
    this.close();
    const signal = this.#signal();
    const { id } = this.#state;
    if (id === null) return;
    try {
      const { agent, draft, own, variant, runs } = await this.client.conversations.get({ id }, { signal });
      signal.throwIfAborted();
      this.#update({ ...blank(id), about: { agent, draft, own, variant }, runs });
    } catch (error) {
      if (!signal.aborted) this.#update({ error: error as Error });
      return;
    }
    const last = this.#state.runs.at(-1);
    if (last && statusOf(last) === "running") await this.#follow(last.id, signal);
  }

  close(): void {
    this.#visit?.abort();
    this.#visit = null;
  }

  /** Resolves once the server has stored the input, with the conversation's ID, or null if it was left meanwhile. */
  async send(agent: string, draft: boolean, input: Sendable): Promise<string | null> {
    const signal = this.#signal();
    const { id, about } = this.#state;
    const variant = id === null ? input.variant : undefined;
    const target = { name: agent, conversationId: id, draft, variant, canned: input.canned };
    try {
      const events = await (input.kind === "message"
        ? this.client.runs.start({ ...target, message: input.text, files: input.files }, { signal })
        : this.client.runs.callTool({ ...target, step: input.step, tool: input.tool, input: input.input }, { signal }));
      const first = await events.next();
      const started = first.done ? null : first.value;
      signal.throwIfAborted();
      if (started?.type !== "run.started") throw new Error("The connection ended before the run began.");
      const runs = [...this.#state.runs, { id: started.runId, events: [started] }];
      this.#update({
        id: started.conversationId,
        about: about ?? { agent, draft, own: true, variant: variant ?? null },
        runs,
      });
      void this.#follow(started.runId, signal, events);
      return started.conversationId;
    } catch (error) {
      if (signal.aborted) return null;
      // Another tab may have begun a run here, and that one has to be seen to be answered or stopped.
      if (error instanceof ORPCError && error.code === "CONFLICT") void this.reload();
      throw error;
    }
  }

  answer(callId: string, approve: boolean): Promise<void> {
    return this.#actOnLastRun((id) => this.client.runs.answer({ id, callId, approve }));
  }

  stop(): Promise<void> {
    return this.#actOnLastRun((id) => this.client.runs.stop({ id }));
  }

  async #actOnLastRun(act: (runId: string) => Promise<unknown>): Promise<void> {
    const run = this.#state.runs.at(-1);
    if (!run) return;
    const signal = this.#signal();
    try {
      await act(run.id);
    } finally {
      // Nothing watches a waiting run. After a refusal too, since it may have been answered elsewhere.
      const last = this.#state.runs.at(-1);
      if (last && statusOf(last) === "waiting") void this.#follow(last.id, signal);
    }
  }

  async #follow(id: string, signal: AbortSignal, opened?: AsyncIterable<LoggedEvent>): Promise<void> {
    const current = () => this.#state.runs.findLast((run) => run.id === id) ?? { id, events: [] };
    for (let events = opened; !signal.aborted; events = undefined) {
      try {
        events ??= await this.client.runs.watch({ id }, { signal, lastEventId: String(lastSeqOf(current())) });
        signal.throwIfAborted();
        this.#update({ reconnecting: false });
        for await (const event of events) {
          signal.throwIfAborted();
          this.#update({ runs: this.#state.runs.map((run) => (run.id === id ? withEvent(run, event) : run)) });
        }
        if (signal.aborted || statusOf(current()) !== "running") return;
      } catch (error) {
        if (signal.aborted) return;
        if (error instanceof ORPCError && error.status < 500) return this.#update({ error, reconnecting: false });
      }
      this.#update({ reconnecting: true });
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    }
  }

  #signal(): AbortSignal {
    this.#visit ??= new AbortController();
    return this.#visit.signal;
  }

  #update(change: Partial<Conversation>): void {
    this.#state = { ...this.#state, ...change };
    for (const listener of this.#listeners) listener();
  }
}
