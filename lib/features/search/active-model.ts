import { LRUCache } from "lru-cache";
import { describeError } from "@/lib/engine/describe-error";
import { clip, type Embedder } from "@/lib/engine/embeddings/embedder";
import type { Progress } from "@/lib/engine/embeddings/model-files";
import type { Platform } from "@/lib/platform/platform";
import { openEmbedder } from "./open-embedder";
import type { SearchSettings } from "./search-settings";
import { forgetOtherModels, storedVectors } from "./stored-vectors";

const REMEMBERED_QUERIES = 500;
const REST_MS = 30_000;

/** One choice of model, from its download until another is chosen. */
export class ActiveModel {
  /** Set once the model has answered. */
  embedder: Embedder | null = null;
  download: Progress | null = null;
  /** The last failure, until the same kind of call succeeds. */
  failure: { of: "start" | "query" | "documents"; message: string; at: number } | null = null;
  /** How many texts have been given a vector. */
  texts = 0;
  readonly started: Promise<void>;
  #stop = new AbortController();
  #calls = new Set<Promise<unknown>>();

  constructor(
    private platform: Platform,
    readonly settings: SearchSettings,
    after?: Promise<unknown>,
  ) {
    this.started = this.#watch("start", this.#start(after)).catch((error) => {
      // Not a fault of the server's, but nobody may be looking at Settings.
      if (!this.#stop.signal.aborted) console.warn(`Search uses words alone. ${describeError(error)}`);
    });
  }

  /** Whether it failed too recently to be tried again unasked. */
  get resting(): boolean {
    return this.failure !== null && Date.now() < this.failure.at + REST_MS;
  }

  /** An endpoint that was down, or a local model that stopped. A download is repeated only when someone asks. */
  get wantsRestart(): boolean {
    if (!this.failure || this.resting) return false;
    return this.settings.source === "local" ? this.embedder !== null : this.embedder === null;
  }

  /** Lets calls under way end, so that a change of model fails no search. */
  async retire(): Promise<void> {
    if (this.embedder) await Promise.allSettled(this.#calls);
    await this.stop();
  }

  async stop(): Promise<void> {
    this.#stop.abort();
    await Promise.allSettled(this.#calls);
  }

  async #start(after?: Promise<unknown>): Promise<void> {
    await after;
    const { database } = this.platform;
    const onProgress = (progress: Progress) => {
      this.download = progress;
    };
    const model = await openEmbedder(this.platform, this.settings, { signal: this.#stop.signal, onProgress }).finally(
      () => {
        this.download = null;
      },
    );
    await forgetOtherModels(database, model);
    const queries = new LRUCache<string, Float32Array>({
      max: REMEMBERED_QUERIES,
      ignoreFetchAbort: true,
      fetchMethod: (text) => this.#watch("query", model.query(text)),
    });
    this.embedder = {
      key: model.key,
      query: (text) => queries.forceFetch(clip(text)),
      documents: async (texts) => {
        const vectors = await this.#watch("documents", storedVectors(database, model, texts));
        this.texts += texts.length;
        return vectors;
      },
    };
  }

  async #watch<Result>(of: "start" | "query" | "documents", call: Promise<Result>): Promise<Result> {
    this.#calls.add(call);
    try {
      const result = await call;
      if (this.failure?.of === of) this.failure = null;
      return result;
    } catch (error) {
      this.failure = { of, message: describeError(error), at: Date.now() };
      throw error;
    } finally {
      this.#calls.delete(call);
    }
  }
}
