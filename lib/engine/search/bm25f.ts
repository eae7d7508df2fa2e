import {
  BODY_BITS,
  DESCRIPTION_BITS,
  DESCRIPTION_SHIFT,
  NAME_BITS,
  NAME_SHIFT,
  type PerField,
  type PostingList,
  SLOT_SHIFT,
} from "./postings";

const WEIGHTS: PerField<number> = { name: 10, description: 10, body: 1 };
/** How far a longer field makes each of its words count for less. */
const B: PerField<number> = { name: 0.75, description: 0.3, body: 0.7 };
/** How slowly further occurrences stop counting. */
const K1 = 10;

/** The documents that a search may see. Rarity and usual lengths come from them alone, so no others move a score. */
export interface Scope {
  size: number;
  /** By slot: what one occurrence in each field counts for. Zero for a document outside the scope. */
  worth: PerField<Float32Array>;
}

/** One word of a query. Its lists share one rarity, so that an obscure completion cannot win by being obscure. */
export type QueryTerm = { list: PostingList; weight: number }[];

/** `lengths` are by slot, and missing for a document outside the scope. */
export function scopeOf(lengths: (PerField<number> | undefined)[]): Scope {
  const worth = {
    name: new Float32Array(lengths.length),
    description: new Float32Array(lengths.length),
    body: new Float32Array(lengths.length),
  };
  let [size, names, descriptions, bodies] = [0, 0, 0, 0];
  for (const each of lengths) {
    if (!each) continue;
    size++;
    names += each.name;
    descriptions += each.description;
    bodies += each.body;
  }
  const shrink = (b: number, length: number, total: number) => 1 - b + (b * length * size) / (total || 1);
  for (let slot = 0; slot < lengths.length; slot++) {
    const each = lengths[slot];
    if (!each) continue;
    worth.name[slot] = WEIGHTS.name / shrink(B.name, each.name, names);
    worth.description[slot] = WEIGHTS.description / shrink(B.description, each.description, descriptions);
    worth.body[slot] = WEIGHTS.body / shrink(B.body, each.body, bodies);
  }
  return { size, worth };
}

export function occursIn({ worth }: Scope, { postings, length }: PostingList): boolean {
  for (let i = 0; i < length; i++) if (worth.body[(postings[i] ?? 0) >>> SLOT_SHIFT]) return true;
  return false;
}

/** By slot: the BM25F score, and how many of the terms were found. */
export function scoreTerms(terms: QueryTerm[], scope: Scope): { scores: Float32Array; found: Int32Array } {
  const slots = scope.worth.body.length;
  const scores = new Float32Array(slots);
  const found = new Int32Array(slots);
  const strengths = new Float32Array(slots);
  const holders = new Int32Array(slots);
  for (const lists of terms) {
    let count = 0;
    for (const { list, weight } of lists) count = gather(list, weight, scope, strengths, holders, count);
    const rarity = Math.log(1 + (scope.size - count + 0.5) / (count + 0.5));
    for (let i = 0; i < count; i++) {
      const slot = holders[i] ?? 0;
      scores[slot] = (scores[slot] ?? 0) + rarity * (strengths[slot] ?? 0);
      found[slot] = (found[slot] ?? 0) + 1;
      strengths[slot] = 0;
    }
  }
  return { scores, found };
}

/** Keeps each document's strongest match in `strengths`, adds new documents to `holders`, and returns their count. */
function gather(
  { postings, length }: PostingList,
  weight: number,
  { worth: { name, description, body } }: Scope,
  strengths: Float32Array,
  holders: Int32Array,
  held: number,
): number {
  let count = held;
  for (let i = 0; i < length; i++) {
    const posting = postings[i] ?? 0;
    const slot = posting >>> SLOT_SHIFT;
    const frequency =
      (posting & BODY_BITS) * (body[slot] ?? 0) +
      ((posting & DESCRIPTION_BITS) >>> DESCRIPTION_SHIFT) * (description[slot] ?? 0) +
      ((posting & NAME_BITS) >>> NAME_SHIFT) * (name[slot] ?? 0);
    const strength = (weight * frequency * (K1 + 1)) / (frequency + K1);
    const before = strengths[slot] ?? 0;
    if (strength <= before) continue;
    if (before === 0) holders[count++] = slot;
    strengths[slot] = strength;
  }
  return count;
}
