import { detach, stem } from "./tokenize";

export type PerField<Value> = Record<"name" | "description" | "body", Value>;

// A posting is 32 bits: the document's slot, then a term's count in the name, the description and the body.
// Counts stop at their field's capacity, where more would hardly move the score.
export const SLOT_SHIFT = 10;
export const NAME_BITS = 0b1_000_000000;
export const DESCRIPTION_BITS = 0b0_111_000000;
export const BODY_BITS = 0b0_000_111111;
export const NAME_SHIFT = 9;
export const DESCRIPTION_SHIFT = 6;
const COUNT_BITS = NAME_BITS | DESCRIPTION_BITS | BODY_BITS;

/** The documents that hold one term: the first `length` of `postings`, by slot. */
export interface PostingList {
  postings: Int32Array;
  length: number;
  /** Tells the document being added whether it has a posting yet, without reading the array. */
  lastSlot: number;
}

const FIRST_CJK_CODE = 0x2e80;

/** The shortest prefix that is looked up word by word. */
const openingLength = (word: string) => (word.charCodeAt(0) < FIRST_CJK_CODE ? 3 : 1);
const openingOf = (word: string) => word.slice(0, openingLength(word));

/** One or two letters begin too many words for that, so names and descriptions hold them as words of their own. */
const shortPrefixes = (word: string) =>
  openingLength(word) === 1 ? [] : [`*${word.slice(0, 1)}`, ...(word.length > 1 ? [`*${word.slice(0, 2)}`] : [])];

/** Which documents hold each term, and how often. */
export class Postings {
  #byTerm = new Map<string, PostingList>();
  /** The words as written, since a prefix such as "runn" does not begin its word's stem. */
  #byWord = new Map<string, PostingList>();
  #byOpening = new Map<string, { word: string; list: PostingList }[]>();

  /** `slot` is higher than any before it. */
  add(slot: number, words: PerField<string[]>): void {
    this.#count(slot, words.name, NAME_BITS);
    this.#count(slot, words.description, DESCRIPTION_BITS);
    this.#count(slot, words.body, BODY_BITS);
    this.#count(slot, words.name.flatMap(shortPrefixes), NAME_BITS);
    this.#count(slot, words.description.flatMap(shortPrefixes), DESCRIPTION_BITS);
  }

  ofTerm(term: string): PostingList | undefined {
    return this.#byTerm.get(term);
  }

  ofWord(word: string): PostingList | undefined {
    return this.#byWord.get(word);
  }

  startingWith(prefix: string): (PostingList | undefined)[] {
    if (prefix.length < openingLength(prefix)) return [this.#byWord.get(`*${prefix}`)];
    const words = this.#byOpening.get(openingOf(prefix)) ?? [];
    return words.filter(({ word }) => word.startsWith(prefix)).map(({ list }) => list);
  }

  /** Moves each slot to its new place, and forgets those whose place is -1. */
  renumber(places: Int32Array): void {
    for (const [term, list] of this.#byTerm) {
      const { postings, length } = list;
      list.length = 0;
      list.lastSlot = -1;
      for (let i = 0; i < length; i++) {
        const posting = postings[i] ?? 0;
        const place = places[posting >>> SLOT_SHIFT] ?? -1;
        if (place >= 0) postings[list.length++] = (place << SLOT_SHIFT) | (posting & COUNT_BITS);
      }
      if (list.length === 0) this.#byTerm.delete(term);
    }
    for (const [opening, words] of this.#byOpening) {
      for (const { word, list } of words) if (list.length === 0) this.#byWord.delete(word);
      this.#byOpening.set(
        opening,
        words.filter(({ list }) => list.length > 0),
      );
    }
  }

  #count(slot: number, words: string[], fieldBits: number): void {
    const one = fieldBits & -fieldBits;
    for (const word of words) {
      const list = this.#byWord.get(word) ?? this.#learn(detach(word));
      if (list.lastSlot !== slot) {
        append(list, (slot << SLOT_SHIFT) | one);
        list.lastSlot = slot;
      } else {
        const last = list.postings[list.length - 1] ?? 0;
        if ((last & fieldBits) !== fieldBits) list.postings[list.length - 1] = last + one;
      }
    }
  }

  #learn(word: string): PostingList {
    const term = word.startsWith("*") ? word : stem(word);
    const list = this.#byTerm.get(term) ?? { postings: new Int32Array(2), length: 0, lastSlot: -1 };
    this.#byTerm.set(term, list);
    this.#byWord.set(word, list);
    const neighbours = this.#byOpening.get(openingOf(word)) ?? [];
    neighbours.push({ word, list });
    this.#byOpening.set(openingOf(word), neighbours);
    return list;
  }
}

function append(list: PostingList, posting: number): void {
  if (list.length === list.postings.length) {
    const larger = new Int32Array(list.length * 2);
    larger.set(list.postings);
    list.postings = larger;
  }
  list.postings[list.length++] = posting;
}
