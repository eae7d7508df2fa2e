import { type Scope, scopeOf, scoreTerms } from "./bm25f";
import { type Phrases, phrasesOf, rewardPhrases } from "./phrases";
import { type PerField, Postings } from "./postings";
import { queryTerms } from "./query-terms";
import { Ranking, type SearchHit } from "./ranking";
import { splitWords } from "./tokenize";

export type SearchDocument = PerField<string>;

export interface SearchOptions<Id> {
  /** Without one, every match is returned. */
  limit?: number;
  /** Lets the last word match as a prefix, for search as you type. */
  prefix?: boolean;
  /** Ranks as if the index held no others. A function's answers are remembered, so they must not change. */
  accept?: (id: Id) => boolean;
}

/** Turns the word scores of the accepted documents into their final scores, in the same order. */
export type Rescore<Id> = (ids: Id[], wordScores: Float32Array) => ArrayLike<number>;

interface Indexed<Id> {
  id: Id;
  name: string;
  lengths: PerField<number>;
  phrases: Phrases;
}

const acceptAll = () => true;

/** Ranks documents by their words. */
export class SearchIndex<Id> {
  #postings = new Postings();
  /** By slot. A deleted document leaves a gap until gaps are the majority. */
  #documents: (Indexed<Id> | undefined)[] = [];
  #slots = new Map<Id, number>();
  #scopes = new WeakMap<object, Scope>();

  get size(): number {
    return this.#slots.size;
  }

  /** Adds a document, or replaces the one with this ID. */
  set(id: Id, { name, description, body }: SearchDocument): void {
    this.delete(id);
    const nameWords = splitWords(name);
    const camelCaseParts = splitWords(name.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2"));
    const words = {
      name: [...new Set([...nameWords, ...camelCaseParts])],
      description: splitWords(description),
      body: splitWords(body),
    };
    const lengths = { name: words.name.length, description: words.description.length, body: words.body.length };
    this.#slots.set(id, this.#documents.length);
    this.#postings.add(this.#documents.length, words);
    this.#documents.push({ id, name: nameWords.join(" "), lengths, phrases: phrasesOf(words) });
    this.#scopes = new WeakMap();
  }

  delete(id: Id): void {
    const slot = this.#slots.get(id);
    if (slot === undefined) return;
    this.#documents[slot] = undefined;
    this.#slots.delete(id);
    this.#scopes = new WeakMap();
    if (this.#documents.length > 2 * this.size) this.#closeGaps();
  }

  search(query: string, options: SearchOptions<Id> = {}): SearchHit<Id>[] {
    return this.rank(query, options).top(options.limit);
  }

  /** A document named exactly as the query leads. */
  rank(query: string, { prefix = false, accept = acceptAll }: SearchOptions<Id>, rescore?: Rescore<Id>): Ranking<Id> {
    const documents = this.#documents;
    const scope =
      this.#scopes.get(accept) ??
      scopeOf(documents.map((each) => (each && accept(each.id) ? each.lengths : undefined)));
    this.#scopes.set(accept, scope);
    const words = splitWords(query);
    const { terms, asked } = queryTerms(words, prefix, this.#postings, scope);
    const { scores, found } = scoreTerms(terms, scope);
    rewardPhrases(words, scores, documents, scope.size);
    if (rescore) this.#rescore(scores, scope, rescore);

    const asName = words.join(" ");
    const named: number[] = [];
    let best = 0;
    for (let slot = 0; slot < scores.length; slot++) {
      best = Math.max(best, scores[slot] ?? 0);
      if (found[slot] === asked && asked > 0 && documents[slot]?.name === asName) named.push(slot);
    }
    for (const slot of named) scores[slot] = (scores[slot] ?? 0) + best;
    return new Ranking(documents, scores, (slot) => (found[slot] ?? 0) / (asked || 1));
  }

  #rescore(scores: Float32Array, { worth }: Scope, rescore: Rescore<Id>): void {
    const slots: number[] = [];
    const ids: Id[] = [];
    this.#documents.forEach((document, slot) => {
      if (!document || !worth.body[slot]) return;
      slots.push(slot);
      ids.push(document.id);
    });
    const rescored = rescore(ids, new Float32Array(slots.map((slot) => scores[slot] ?? 0)));
    slots.forEach((slot, at) => {
      scores[slot] = rescored[at] ?? 0;
    });
  }

  #closeGaps(): void {
    const places = new Int32Array(this.#documents.length).fill(-1);
    let place = 0;
    for (const [id, slot] of this.#slots) {
      places[slot] = place;
      this.#slots.set(id, place++);
    }
    this.#documents = this.#documents.filter(Boolean);
    this.#postings.renumber(places);
  }
}
