import type { Embedder } from "@/lib/engine/embeddings/embedder";
import { untilAborted } from "@/lib/engine/runtime/until-aborted";
import { fuse, textsToEmbed } from "./fuse";
import type { Ranking, SearchHit } from "./ranking";
import { type Rescore, type SearchDocument, SearchIndex, type SearchOptions } from "./search-index";
import { detach } from "./tokenize";
import { Vectors } from "./vectors";

/** Where a ranker gets its embedder, which may come, change or go at any time. */
export interface Meaning {
  embedder(): Promise<Embedder | null>;
  /** Hears of vectors that are being made. */
  track?(work: Promise<unknown>): void;
  /** Hears why a search did without the embedder. */
  onError(error: unknown): void;
}

/** How long a search waits for the embedder. */
const PATIENCE_MS = 2000;
/** How long an embedder that failed is left alone, so that not every search waits for it. */
const REST_MS = 30_000;
/** A search waits for the vectors of this many documents, such as those just published. */
const AWAITED_DOCUMENTS = 64;

/** Ranks documents by their words, and also by meaning once those that it may rank have vectors. */
export class Ranker<Id> {
  #words = new SearchIndex<Id>();
  #vectors = new Vectors<Id>();
  #embedding: Promise<void> | undefined;
  #restsUntil = 0;

  constructor(
    private meaning?: Meaning,
    private awaitedDocuments = AWAITED_DOCUMENTS,
  ) {}

  get size(): number {
    return this.#words.size;
  }

  /** Adds a document, or replaces the one with this ID. Its vectors follow on `embed`, or on the next search. */
  set(id: Id, document: SearchDocument, toEmbed = textsToEmbed): void {
    this.#words.set(id, document);
    if (this.meaning) this.#vectors.set(id, toEmbed(document).map(detach));
  }

  delete(id: Id): void {
    this.#words.delete(id);
    this.#vectors.delete(id);
  }

  /** Resolves when no vector is missing, there is no embedder, or it has failed. */
  async embed(): Promise<void> {
    this.#restsUntil = 0;
    try {
      if (await this.#embedder()) await this.#embedMissing();
    } catch (error) {
      this.#rest(error);
    }
  }

  /** From then on it ranks by words alone. */
  stopEmbedding(): void {
    this.meaning = undefined;
  }

  /** Best first. A document named exactly as the query leads. */
  async search(query: string, options: SearchOptions<Id> = {}): Promise<SearchHit<Id>[]> {
    return (await this.rank(query, options)).top(options.limit);
  }

  /** For a caller that counts the matches, or pages through them. */
  async rank(query: string, options: SearchOptions<Id> = {}): Promise<Ranking<Id>> {
    let rescore: Rescore<Id> | undefined;
    if (this.meaning && Date.now() >= this.#restsUntil && /[\p{L}\p{N}]/u.test(query)) {
      try {
        rescore = await withinPatience(this.#byMeaning(query, options));
      } catch (error) {
        this.#rest(error);
      }
    }
    return this.#words.rank(query, options, rescore);
  }

  async #byMeaning(query: string, { accept }: SearchOptions<Id>): Promise<Rescore<Id> | undefined> {
    const embedder = await this.#embedder();
    if (!embedder) return;
    const embedding = this.#embedMissing();
    if (this.#vectors.missing.size <= this.awaitedDocuments) await embedding;
    // A document without vectors would lose to every document with them.
    for (const id of this.#vectors.missing) if (accept?.(id) ?? true) return;
    const vector = await embedder.query(query);
    if (this.#vectors.areFrom(embedder)) return (ids, words) => fuse(words, this.#vectors.similarities(ids, vector));
  }

  async #embedder(): Promise<Embedder | null> {
    const embedder = (await this.meaning?.embedder()) ?? null;
    this.#vectors.use(embedder);
    return embedder;
  }

  #embedMissing(): Promise<void> | undefined {
    if (this.#embedding || this.#vectors.missing.size === 0) return this.#embedding;
    const work = (async () => {
      for (let embedder = await this.#embedder(); embedder && this.#vectors.missing.size > 0; ) {
        await this.#vectors.makeSome(embedder);
        embedder = await this.#embedder();
      }
    })();
    this.meaning?.track?.(work);
    this.#embedding = work
      .catch((error) => this.#rest(error))
      .finally(() => {
        this.#embedding = undefined;
      });
    return this.#embedding;
  }

  #rest(error: unknown): void {
    this.#restsUntil = Date.now() + REST_MS;
    this.meaning?.onError(error);
  }
}

async function withinPatience<Result>(work: Promise<Result>): Promise<Result> {
  const late = new AbortController();
  const timer = setTimeout(
    () => late.abort(new Error(`The embedding model took more than ${PATIENCE_MS / 1000} seconds.`)),
    PATIENCE_MS,
  );
  try {
    return await untilAborted(late.signal, () => work);
  } finally {
    clearTimeout(timer);
  }
}
