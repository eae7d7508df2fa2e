import { type Meaning, Ranker } from "@/lib/engine/search/ranker";
import { SearchIndex } from "@/lib/engine/search/search-index";
import { tokenize } from "@/lib/engine/search/tokenize";
import type { Scene, SeenSkill } from "./rehearsal-scene";

/** A runner-up within this share of the best score makes the match unclear. */
const CLOSE_SECOND = 0.8;
const READABLE = /\.(md|markdown|txt|csv|json|ya?ml)$/i;
const DOCUMENT = /\.(md|markdown|txt)$/i;

export interface SkillMatch {
  name: string;
  clear: boolean;
}

/**
 * The skill that fits the message best, and whether it fits clearly.
 * Scores mean little in a catalog of one, so clarity rests on the words that the two share.
 */
export async function matchSkill(
  { catalog, active, turn: { message } }: Scene,
  meaning?: Meaning,
): Promise<SkillMatch | undefined> {
  const descriptions = new Map(catalog);
  for (const { name, description } of active.values()) if (description) descriptions.set(name, description);
  if (descriptions.size === 0) return undefined;
  const ranker = new Ranker<string>(meaning, descriptions.size);
  for (const [name, description] of descriptions) ranker.set(name, { name, description, body: "" });
  const [best, second] = await ranker.search(message, { limit: 2 });
  if (!best) return undefined;

  const words = new Set(tokenize(message));
  const shared = Math.round(best.matched * words.size);
  const named = tokenize(best.id).every((word) => words.has(word));
  const fits = (shared >= 4 && best.matched >= 0.15) || (shared >= 2 && best.matched >= 0.3);
  const alone = !second || second.score < best.score * CLOSE_SECOND;
  return { name: best.id, clear: (named && (alone || fits)) || (fits && alone) };
}

/** The file whose path, and what the skill says about it, fit the message best. */
export function matchFile(skill: SeenSkill, message: string, orFirstMentioned: boolean): string | undefined {
  const files = skill.files.filter((path) => READABLE.test(path));
  const mentions = new Map<string, string[]>(files.map((path) => [path, []]));
  let firstMentioned: string | undefined;
  for (const paragraph of skill.body.split(/\n(?=[ \t\r]*(?:\n|[-*|]|\d+\.))/)) {
    for (const word of new Set(paragraph.split(/[\s`'"()[\]<>,;:#*]+/))) {
      const path = word.replace(/^\.\/|\.$/g, "");
      mentions.get(path)?.push(paragraph);
      if (mentions.has(path) && DOCUMENT.test(path)) firstMentioned ??= path;
    }
  }
  const index = new SearchIndex<string>();
  for (const [path, said] of mentions)
    index.set(path, { name: path, description: said.join("\n").slice(0, 2000), body: "" });
  return index.search(message, { limit: 1 })[0]?.id ?? (orFirstMentioned ? firstMentioned : undefined);
}
