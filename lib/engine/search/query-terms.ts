import { occursIn, type QueryTerm, type Scope } from "./bm25f";
import type { PostingList, Postings } from "./postings";
import { contentWords, stem } from "./tokenize";

/** A word that only begins with what was typed, or is a letter away, counts for less than the word itself. */
const COMPLETION_WEIGHT = 0.7;
const CORRECTION_WEIGHT = 0.5;
/** Shorter words are a letter away from too many others. */
const SHORTEST_CORRECTION = 5;
const CORRECTABLE = /^[a-z]{4,24}$/;
const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];
/** These bound the time of a very long query, which does without further corrections and its commonest words. */
const MOST_CORRECTED = 4;
const MOST_POSTINGS = 80_000;

/** What to look up for each distinct content word, and how many such words there are. */
export function queryTerms(words: string[], prefix: boolean, postings: Postings, scope: Scope) {
  const unfinished = prefix ? words.at(-1) : undefined;
  const asked = new Map(contentWords(words).map((word) => [stem(word), word]));
  if (unfinished) asked.set(stem(unfinished), unfinished);

  const weighted = (weight: number, lists: (PostingList | undefined)[]): QueryTerm =>
    [...new Set(lists)].flatMap((list) => (list && occursIn(scope, list) ? { list, weight } : []));
  let corrected = 0;
  const terms = Array.from(asked, ([term, word]) => {
    const lists = weighted(1, [postings.ofTerm(term)]);
    const found = word === unfinished ? [...lists, ...weighted(COMPLETION_WEIGHT, postings.startingWith(word))] : lists;
    if (found.length > 0 || !CORRECTABLE.test(word) || ++corrected > MOST_CORRECTED) return found;
    return weighted(
      CORRECTION_WEIGHT,
      corrections(word).map((each) => postings.ofWord(each)),
    );
  });
  return { terms: affordable(terms), asked: asked.size };
}

/** Two neighbours swapped, or a letter dropped, added or changed. Another first letter is usually another word. */
function corrections(word: string): string[] {
  const edits: string[] = [];
  for (let at = 0; at <= word.length; at++) {
    const [before, here, after] = [word.slice(0, at), word.charAt(at), word.slice(at + 1)];
    edits.push(before + after.charAt(0) + here + after.slice(1));
    if (at === 0) continue;
    edits.push(before + after);
    for (const letter of LETTERS) edits.push(before + letter + here + after, before + letter + after);
  }
  return edits.filter((edit) => Math.max(edit.length, word.length) >= SHORTEST_CORRECTION);
}

/** Rarest first. */
function affordable(terms: QueryTerm[]): QueryTerm[] {
  const costs = terms.map((term) => ({ term, cost: term.reduce((sum, { list }) => sum + list.length, 0) }));
  const kept = new Set<QueryTerm>();
  let spent = 0;
  for (const { term, cost } of costs.sort((a, b) => a.cost - b.cost)) {
    if (spent > MOST_POSTINGS) break;
    spent += cost;
    kept.add(term);
  }
  return terms.filter((term) => kept.has(term));
}
