export interface SearchHit<Id> {
  id: Id;
  score: number;
  /** The share of the query's content words that were found, from 0 to 1. */
  matched: number;
}

/** The matches of one search, which are put in order only as far as they are read. */
export class Ranking<Id> {
  constructor(
    /** By slot, as are the scores. A match has a score above zero. */
    private documents: readonly ({ id: Id; name: string } | undefined)[],
    private scores: Float32Array,
    private matchedAt: (slot: number) => number,
  ) {}

  get total(): number {
    let total = 0;
    for (let slot = 0; slot < this.scores.length; slot++) if ((this.scores[slot] ?? 0) > 0) total++;
    return total;
  }

  includes(id: Id): boolean {
    return (this.scores[this.#slotOf(id)] ?? 0) > 0;
  }

  /** Best first, from the start or from after one match. Ties go by name, then by age. */
  top(limit = Infinity, after?: Id): SearchHit<Id>[] {
    const { documents, scores } = this;
    const compareNames = (a = "", b = "") => Number(a > b) - Number(a < b);
    const compare = (a: number, b: number) =>
      (scores[b] ?? 0) - (scores[a] ?? 0) || compareNames(documents[a]?.name, documents[b]?.name) || a - b;
    const start = after === undefined ? undefined : this.#slotOf(after);
    let best: number[] = [];
    // Once `limit` matches are known, most others fall short of the last of them and are passed over.
    let floor = Number.MIN_VALUE;
    for (let slot = 0; slot < scores.length; slot++) {
      if (!((scores[slot] ?? 0) >= floor) || (start !== undefined && compare(start, slot) >= 0)) continue;
      if (best.push(slot) < 2 * limit) continue;
      best = best.sort(compare).slice(0, limit);
      floor = scores[best.at(-1) ?? 0] ?? 0;
    }
    return best
      .sort(compare)
      .slice(0, limit)
      .flatMap((slot) => {
        const document = documents[slot];
        return document ? { id: document.id, score: scores[slot] ?? 0, matched: this.matchedAt(slot) } : [];
      });
  }

  #slotOf(id: Id): number {
    return this.documents.findIndex((document) => document?.id === id);
  }
}
