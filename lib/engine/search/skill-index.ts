import { setImmediate as nextTurn } from "node:timers/promises";
import { type Meaning, Ranker } from "./ranker";

/** One version of a skill. */
export interface SkillContent {
  id: string;
  name: string;
  description: string;
  /** The hash of its SKILL.md. */
  manifestHash: string;
}

/** What the index knows a content by, however many use it. */
export interface IndexedSkill {
  key: string;
  indexed: boolean;
  indexing?: Promise<void>;
  /** In the catalog. */
  listed: boolean;
  /** Until then, a step may rank it. */
  leasedUntil: number;
}

const PAGE = 50;
/** How long indexing may keep requests waiting. */
const SLICE_MS = 8;
/** Steps are dropped without notice, so a version that only they use is kept for a time. */
const LEASE_MS = 2 * 3_600_000;

/** Every skill version that the catalog or a step ranks, each indexed once. */
export class SkillIndex {
  readonly ranker: Ranker<IndexedSkill>;
  #skills = new Map<string, IndexedSkill>();

  constructor(meaning?: Meaning) {
    this.ranker = new Ranker(meaning);
  }

  /** `dropUnused` forgets it again, unless it is listed or leased by then. */
  find({ id, name, description, manifestHash }: SkillContent): IndexedSkill {
    const key = [id, manifestHash, name, description].join("\n");
    const skill = this.#skills.get(key) ?? { key, indexed: false, listed: false, leasedUntil: 0 };
    this.#skills.set(key, skill);
    return skill;
  }

  /** Reads and indexes those that are new. Their vectors follow in the background. */
  async add<Content extends SkillContent>(
    contents: Iterable<[IndexedSkill, Content]>,
    readBodies: (page: Content[]) => Promise<string[]>,
  ): Promise<void> {
    const fresh = [...contents].filter(([skill]) => !skill.indexed);
    for (let start = 0; start < fresh.length; start += PAGE) {
      const page = fresh.slice(start, start + PAGE);
      // Whoever came first indexes a skill for both.
      const mine = page.filter(([skill]) => !skill.indexed && !skill.indexing && this.#holds(skill));
      const indexing = mine.length > 0 ? this.#addPage(mine, readBodies) : undefined;
      for (const [skill] of mine) skill.indexing = indexing;
      try {
        await Promise.all(page.map(([skill]) => skill.indexing));
      } finally {
        for (const [skill] of mine) skill.indexing = undefined;
      }
    }
    if (fresh.length > 0) void this.ranker.embed();
  }

  dropUnused(): void {
    const now = Date.now();
    for (const skill of this.#skills.values()) {
      if (skill.listed || skill.leasedUntil > now) continue;
      this.#skills.delete(skill.key);
      this.ranker.delete(skill);
    }
  }

  /** A search of exactly these skills. Only its first call, and one an hour after that, does work for each of them. */
  searchOf<Skill extends SkillContent & { readBody(): Promise<string> }>(skills: Skill[]) {
    const lease = () => {
      const now = Date.now();
      const own = new Map(skills.map((skill) => [this.find(skill), skill]));
      for (const skill of own.keys()) skill.leasedUntil = now + LEASE_MS;
      this.dropUnused();
      const added = this.add(own, (page) => Promise.all(page.map((skill) => skill.readBody())));
      const made = { own, added, accept: (skill: IndexedSkill) => own.has(skill), renewAt: now + LEASE_MS / 2 };
      added.catch(() => (made.renewAt = 0));
      return made;
    };
    let held: ReturnType<typeof lease> | undefined;
    return async (query: string, limit: number): Promise<Skill[]> => {
      if (!held || held.renewAt <= Date.now()) held = lease();
      const { own, added, accept } = held;
      await added;
      return (await this.ranker.search(query, { limit, accept })).flatMap(({ id }) => own.get(id) ?? []);
    };
  }

  async close(): Promise<void> {
    const indexing = Array.from(this.#skills.values(), (skill) => skill.indexing);
    this.#skills.clear();
    this.ranker.stopEmbedding();
    await Promise.allSettled(indexing);
  }

  #holds(skill: IndexedSkill): boolean {
    return this.#skills.get(skill.key) === skill;
  }

  async #addPage<Content extends SkillContent>(
    page: [IndexedSkill, Content][],
    readBodies: (page: Content[]) => Promise<string[]>,
  ): Promise<void> {
    const bodies = await readBodies(page.map(([, content]) => content));
    let pauseAt = 0;
    for (const [at, [skill, { name, description }]] of page.entries()) {
      if (performance.now() > pauseAt) {
        await nextTurn();
        pauseAt = performance.now() + SLICE_MS;
      }
      if (this.#holds(skill)) this.ranker.set(skill, { name, description, body: bodies[at] ?? "" });
      skill.indexed = true;
    }
  }
}
