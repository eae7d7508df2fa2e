import { setImmediate as nextTurn } from "node:timers/promises";
import type { Embedder } from "@/lib/engine/embeddings/embedder";

const DOCUMENTS_PER_BATCH = 32;

/** The vectors of documents, made from their texts by one embedder at a time. */
export class Vectors<Id> {
  #texts = new Map<Id, string[]>();
  #vectors = new Map<Id, Float32Array[]>();
  #missing = new Set<Id>();
  #embedder: Embedder | null = null;

  get missing(): ReadonlySet<Id> {
    return this.#missing;
  }

  set(id: Id, texts: string[]): void {
    this.delete(id);
    this.#texts.set(id, texts);
    this.#missing.add(id);
  }

  delete(id: Id): void {
    for (const holder of [this.#texts, this.#vectors, this.#missing]) holder.delete(id);
  }

  /** The vectors of two models cannot be compared, so another model starts afresh. */
  use(embedder: Embedder | null): void {
    if (embedder?.key !== this.#embedder?.key) {
      this.#vectors.clear();
      this.#missing = new Set(this.#texts.keys());
    }
    this.#embedder = embedder;
  }

  areFrom({ key }: Embedder): boolean {
    return this.#embedder?.key === key;
  }

  async makeSome(embedder: Embedder): Promise<void> {
    const batch: [Id, string[]][] = [];
    for (const id of this.#missing) if (batch.push([id, this.#texts.get(id) ?? []]) === DOCUMENTS_PER_BATCH) break;
    const made = await embedder.documents(batch.flatMap(([, texts]) => texts));
    let start = 0;
    for (const [id, texts] of batch) {
      const vectors = made.slice(start, start + texts.length);
      start += texts.length;
      // Either may have changed meanwhile.
      if (this.#texts.get(id) !== texts || !this.areFrom(embedder)) continue;
      this.#vectors.set(id, vectors);
      this.#missing.delete(id);
    }
    await nextTurn();
  }

  /** For each document, that of its closest text. */
  similarities(ids: Id[], query: Float32Array): Float32Array {
    const similarities = new Float32Array(ids.length);
    ids.forEach((id, at) => {
      for (const vector of this.#vectors.get(id) ?? []) {
        similarities[at] = Math.max(similarities[at] ?? 0, dot(query, vector));
      }
    });
    return similarities;
  }
}

function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += (a[i] ?? 0) * (b[i] ?? 0);
  return sum;
}
