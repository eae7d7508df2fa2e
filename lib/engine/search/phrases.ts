import type { PerField } from "./postings";
import { contentWords, stem } from "./tokenize";

const WEIGHTS = { head: 4, body: 2 };
/** These bound the time and the memory. */
const CANDIDATES = 50;
const MOST_ASKED = 40;
const MOST_WORDS = 3000;

/** A document's neighbouring content words, each pair as a hash, in rising order. */
export interface Phrases {
  head: Int32Array;
  body: Int32Array;
}

export function phrasesOf({ name, description, body }: PerField<string[]>): Phrases {
  return { head: Int32Array.from([...pairs(name), ...pairs(description)]).sort(), body: pairs(body).sort() };
}

/** Raises those of the best matches that have the query's words side by side, as in "cold email". */
export function rewardPhrases(
  words: string[],
  scores: Float32Array,
  documents: readonly ({ phrases: Phrases } | undefined)[],
  size: number,
): void {
  const asked = [...new Set(pairs(words))].slice(0, MOST_ASKED);
  if (asked.length === 0) return;
  const matches = asked.map((pair) => ({ pair, holders: [] as [slot: number, weight: number][] }));
  for (const slot of bestSlots(scores)) {
    const phrases = documents[slot]?.phrases;
    if (!phrases) continue;
    for (const { pair, holders } of matches) {
      if (holds(phrases.head, pair)) holders.push([slot, WEIGHTS.head]);
      else if (holds(phrases.body, pair)) holders.push([slot, WEIGHTS.body]);
    }
  }
  for (const { holders } of matches) {
    // A pair that several of the best share is much commoner still among the rest.
    const rarity = Math.log(1 + size / holders.length ** 2);
    for (const [slot, weight] of holders) scores[slot] = (scores[slot] ?? 0) + rarity * weight;
  }
}

function pairs(words: string[]): Int32Array {
  const hashes = contentWords(words.slice(0, MOST_WORDS)).map((word) => hash(stem(word)));
  return new Int32Array(Math.max(0, hashes.length - 1)).map(
    (_, at) => Math.imul(hashes[at] ?? 0, 0x9e3779b1) ^ (hashes[at + 1] ?? 0),
  );
}

/** FNV-1a. */
function hash(term: string): number {
  let value = 0x811c9dc5;
  for (let at = 0; at < term.length; at++) value = Math.imul(value ^ term.charCodeAt(at), 0x01000193);
  return value;
}

function bestSlots(scores: Float32Array): number[] {
  const trim = (slots: number[]) => slots.sort((a, b) => (scores[b] ?? 0) - (scores[a] ?? 0)).slice(0, CANDIDATES);
  let best: number[] = [];
  let floor = 0;
  for (let slot = 0; slot < scores.length; slot++) {
    if ((scores[slot] ?? 0) <= floor || best.push(slot) < 2 * CANDIDATES) continue;
    best = trim(best);
    floor = scores[best.at(-1) ?? 0] ?? 0;
  }
  return trim(best);
}

function holds(sorted: Int32Array, value: number): boolean {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? 0) < value) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === value;
}
