import type { SearchDocument } from "./search-index";

/**
 * The word score that is worth a similarity of 1. Scores count by their square, so a few chance words hardly move
 * the order by meaning, while many telling ones decide it.
 */
const DECISIVE_WORDS = 100;
/** What the best word match adds at least, so that one exact term in a short query or a small collection counts. */
const LEAST_BEST_MATCH = 0.25;
/** Any two texts are a little alike. Under this, similarity alone is no match. */
const SIMILARITY_FLOOR = 0.25;
/** Among this many documents, the furthest is taken to be unrelated to the query. */
const ENOUGH_TO_CALIBRATE = 20;

type Scores = Float64Array | Float32Array;

/** The texts that stand for a skill. A vector of its body would double the work, and ranks no better. */
export function textsToEmbed({ name, description }: SearchDocument): string[] {
  const spokenName = name.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").replace(/[-_]+/g, " ");
  return [`${spokenName}: ${description}`];
}

/** One score for each document, where 0 is no match. */
export function fuse(wordScores: Scores, similarities: Scores): Float64Array {
  let best = 0;
  let furthest = 1;
  for (let at = 0; at < wordScores.length; at++) {
    best = Math.max(best, wordScores[at] ?? 0);
    furthest = Math.min(furthest, similarities[at] ?? 0);
  }
  const weight = best && Math.max(1 / DECISIVE_WORDS ** 2, LEAST_BEST_MATCH / best ** 2);
  // Some models give even unrelated texts a similarity of 0.7.
  const unrelated = wordScores.length >= ENOUGH_TO_CALIBRATE ? Math.max(0, furthest) : 0;
  const fused = new Float64Array(wordScores.length);
  for (let at = 0; at < fused.length; at++) {
    const words = weight * (wordScores[at] ?? 0) ** 2;
    const meaning = Math.max(0, (similarities[at] ?? 0) - unrelated) / (1 - unrelated || 1);
    if (words > 0 || meaning >= SIMILARITY_FLOOR) fused[at] = words + meaning;
  }
  return fused;
}
