import { setImmediate as nextTurn } from "node:timers/promises";
import { SearchIndex } from "@/lib/engine/search/search-index";
import { sharedWords, tellingWords } from "./telling-words";

/** All that a model sees of a skill before it activates it. */
export interface Advert {
  name: string;
  description: string;
}

export interface Rival extends Advert {
  id: string;
  repositoryId: string;
}

type Accept = (rival: Rival) => boolean;

/** The share of their words that two skills have in common when they compete. Unlike a score, it means the same among 2 skills and 10,000. */
const COMPETING_SHARE = 0.45;
const FEWEST_SHARED = 2;
/** A prompt that has only a word or two of the description goes to it by chance, unless they are much of the prompt. */
const PROMPT_WORDS = { enough: 4, share: 0.3 };
const MOST_PROMPTS = 200;
const PAGE = 500;

const textOf = ({ name, description }: Advert) => `${name} ${description}`;
const documentOf = ({ name, description }: Advert) => ({ name, description, body: "" });

/** Skills ranked by name and description alone, to hold one more against. */
export class Rivals {
  #index = new SearchIndex<string>();
  #held = new Map<string, Rival>();

  /** Indexes only what differs from last time. */
  async update(rivals: Rival[]): Promise<void> {
    const before = this.#held;
    this.#held = new Map(rivals.map((rival) => [rival.id, rival]));
    for (const id of before.keys()) if (!this.#held.has(id)) this.#index.delete(id);
    let indexed = 0;
    for (const rival of rivals) {
      const known = before.get(rival.id);
      if (known?.name === rival.name && known.description === rival.description) continue;
      this.#index.set(rival.id, documentOf(rival));
      if (++indexed % PAGE === 0) await nextTurn();
    }
  }

  get(id: string): Rival | undefined {
    return this.#held.get(id);
  }

  /** Those with a word in common, closest first. */
  closestTo(advert: Advert, accept: Accept, limit: number): Rival[] {
    const hits = this.#index.search(textOf(advert), { limit, accept: (id) => this.#accepts(id, accept) });
    return hits.flatMap(({ id }) => this.#held.get(id) ?? []);
  }

  /** The prompts for which the advert would rank first, and so above the skill that they are saved for. */
  takenBy<Prompt extends { query: string }>(advert: Advert, accept: Accept, prompts: Prompt[]): Prompt[] {
    const words = tellingWords(textOf(advert));
    const atRisk = prompts
      .map((prompt) => {
        const asked = tellingWords(prompt.query);
        const shared = sharedWords(asked, words).length;
        return { prompt, shared, share: shared / (asked.size || 1) };
      })
      .filter(({ shared, share }) => shared >= PROMPT_WORDS.enough || share >= PROMPT_WORDS.share)
      .sort((a, b) => b.share - a.share)
      .slice(0, MOST_PROMPTS);
    if (atRisk.length === 0) return [];

    // It joins the index for a moment, so that one scale weighs it and the others.
    const probe = "";
    const options = { limit: 1, accept: (id: string) => id === probe || this.#accepts(id, accept) };
    this.#index.set(probe, documentOf(advert));
    const taken = atRisk.filter(({ prompt }) => this.#index.search(prompt.query, options)[0]?.id === probe);
    this.#index.delete(probe);
    return taken.map(({ prompt }) => prompt);
  }

  #accepts(id: string, accept: Accept): boolean {
    const rival = this.#held.get(id);
    return rival !== undefined && accept(rival);
  }
}

/** Of close skills, those that say much the same as the advert, most alike first. */
export function competingWith(advert: Advert, close: Rival[]) {
  const words = tellingWords(textOf(advert));
  return close
    .map((rival) => {
      const theirs = tellingWords(textOf(rival));
      const shared = sharedWords(words, theirs);
      return { rival, shared, share: shared.length / Math.sqrt(words.size * theirs.size) };
    })
    .filter(({ shared, share }) => shared.length >= FEWEST_SHARED && share >= COMPETING_SHARE)
    .sort((a, b) => b.share - a.share);
}
