import type { SearchDocument } from "./search-index";

/** What meaning counts for, beside words. */
const MEANING_WEIGHT = 0.6;
/** Any two texts are a little alike. Under this, similarity alone is no match. */
const SIMILARITY_FLOOR = 0.25;

/** The texts that stand for a document. Its similarity to a query is that of the closest one. */
export function textsToEmbed({ name, description }: SearchDocument): string[] {
  const spokenName = name.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").replace(/[-_]+/g, " ");
  return [`${spokenName}: ${description}`];
}

/** One score by slot, where 0 is no match. A slot that has no vector, or may not be seen, has a similarity of 0. */
export function fuse(wordScores: Float64Array | Float32Array, similarities: Float64Array | Float32Array): Float64Array {
  let best = 0;
  for (const score of wordScores) best = Math.max(best, score);
  const fused = new Float64Array(wordScores.length);
  for (let slot = 0; slot < fused.length; slot++) {
    const words = best && (wordScores[slot] ?? 0) / best;
    const meaning = Math.max(0, similarities[slot] ?? 0);
    if (words > 0 || meaning >= SIMILARITY_FLOOR) fused[slot] = (1 - MEANING_WEIGHT) * words + MEANING_WEIGHT * meaning;
  }
  return fused;
}
