import { contentWords, splitWords, stem, tokenize } from "@/lib/engine/search/tokenize";

/** Descriptions of all kinds have these, so having them in common says nothing. */
const FORMULAIC = new Set(
  tokenize(
    "use user skill handle help ask want need mention say trigger include also not other like such whenever get make",
  ),
);

/** From each stem to a word that has it. */
export type Words = Map<string, string>;

export function tellingWords(text: string): Words {
  const words = contentWords(splitWords(text)).map((word) => [stem(word), word] as const);
  return new Map(words.filter(([term]) => !FORMULAIC.has(term)));
}

export const sharedWords = (a: Words, b: Words) => [...a].flatMap(([term, word]) => (b.has(term) ? word : []));
