import { setImmediate as nextTurn } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import type { SearchHit } from "@/lib/engine/search/ranking";
import type { SearchOptions } from "@/lib/engine/search/search-index";
import type { IndexedSkill, SkillIndex } from "@/lib/engine/search/skill-index";
import { decodeText } from "@/lib/engine/skill-format/decode-text";
import { splitFrontmatter } from "@/lib/engine/skill-format/split-frontmatter";
import { readBlobs } from "@/lib/platform/blobs";
import type { Reader } from "@/lib/platform/db/database";
import type { Platform } from "@/lib/platform/platform";
import { WorkspaceSkillIndex } from "../search/workspace-skill-index";
import { LATEST } from "./skill-ref";
import { requiredToolsOf } from "./stored-version";

/** A skill at its latest version. */
export interface CatalogEntry {
  id: string;
  repositoryId: string;
  name: string;
  title: string | null;
  description: string;
  version: number;
  labels: { name: string; version: number }[];
  requiredTools: string[];
  bodyTokens: number;
  blocked: boolean;
  archived: boolean;
  manifestHash: string;
  updatedAt: string;
}

export type CatalogOrder = "name" | "updated";

export interface CatalogPage {
  /** Undefined when the cursor is not in the list. */
  entries?: CatalogEntry[];
  total: number;
}

export interface CatalogSearch extends SearchOptions<CatalogEntry> {
  /** Stands for all that `accept` depends on. Searches with one key share its answers until a skill changes. */
  acceptKey?: string;
}

const REMEMBERED_FILTERS = 100;
const LOAD_PAGE = 200;

const compare = (a: string, b: string) => (a < b ? -1 : a > b ? 1 : 0);
const ORDERS: Record<CatalogOrder, (a: CatalogEntry, b: CatalogEntry) => number> = {
  name: (a, b) => compare(a.name, b.name) || compare(a.id, b.id),
  updated: (a, b) => compare(b.updatedAt, a.updatedAt) || ORDERS.name(a, b),
};

/** Every skill in memory, whoever may read it. It catches up from the rows that changed since it last looked. */
export class Catalog {
  #db: Reader;
  #entries = new Map<string, CatalogEntry>();
  #sorted = new Map<CatalogOrder, CatalogEntry[]>();
  #index: SkillIndex;
  /** By skill ID. */
  #indexed = new Map<string, IndexedSkill>();
  #listed = new Map<IndexedSkill, CatalogEntry>();
  #filters = new LRUCache<string, (skill: IndexedSkill) => boolean>({ max: REMEMBERED_FILTERS });
  #indexedRevision = -1;
  #revision = -1;
  #loading: Promise<void> = Promise.resolve();
  #closed = false;

  constructor(platform: Platform) {
    this.#db = platform.database.read;
    this.#index = platform.service(WorkspaceSkillIndex);
  }

  async unsafeList(revision: number, order: CatalogOrder): Promise<CatalogEntry[]> {
    await this.#catchUp(revision);
    const sorted = this.#sorted.get(order) ?? [...this.#entries.values()].sort(ORDERS[order]);
    this.#sorted.set(order, sorted);
    return sorted;
  }

  /** The best of the skills that `accept` takes, with their scores. A hit's `id` is the entry. */
  async unsafeSearch(revision: number, query: string, options: CatalogSearch): Promise<SearchHit<CatalogEntry>[]> {
    return (await this.#rank(revision, query, options)).top(options.limit).flatMap((hit) => {
      const entry = this.#listed.get(hit.id);
      return entry ? { ...hit, id: entry } : [];
    });
  }

  /** `cursor` is the ID of the skill before the page. */
  async unsafeSearchPage(
    revision: number,
    query: string,
    { cursor, ...options }: CatalogSearch & { cursor?: string },
  ): Promise<CatalogPage> {
    const ranking = await this.#rank(revision, query, options);
    const { total } = ranking;
    const after = cursor ? this.#indexed.get(cursor) : undefined;
    if (cursor && !(after && ranking.includes(after))) return { total };
    return { entries: ranking.top(options.limit, after).flatMap(({ id }) => this.#listed.get(id) ?? []), total };
  }

  /** Bodies are indexed apart from the list, which need not wait for them. */
  async prepare(revision: number): Promise<void> {
    await this.#catchUp(revision);
    if (revision <= this.#indexedRevision || this.#closed) return;
    await this.#index.add(this.#listed, (page) => this.#readBodies(page));
    this.#indexedRevision = Math.max(this.#indexedRevision, revision);
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.allSettled([this.#loading]);
  }

  async #rank(revision: number, query: string, { prefix, accept, acceptKey }: CatalogSearch) {
    await this.prepare(revision);
    const fresh = (skill: IndexedSkill) => {
      const entry = this.#listed.get(skill);
      return entry !== undefined && (accept?.(entry) ?? true);
    };
    const filter = (acceptKey && this.#filters.get(acceptKey)) || fresh;
    if (acceptKey) this.#filters.set(acceptKey, filter);
    return this.#index.ranker.rank(query, { prefix, accept: filter });
  }

  #catchUp(revision: number): Promise<void> {
    const load = () => this.#loadChanged(revision);
    this.#loading = this.#loading.then(load, load);
    return this.#loading;
  }

  async #loadChanged(revision: number): Promise<void> {
    if (revision <= this.#revision) return;
    const changed = await this.#db.skill.findMany({
      where: { revision: { gt: this.#revision } },
      select: { id: true },
    });
    for (let start = 0; start < changed.length && !this.#closed; start += LOAD_PAGE) {
      const skills = await this.#db.skill.findMany({
        where: { id: { in: changed.slice(start, start + LOAD_PAGE).map(({ id }) => id) } },
        include: {
          labels: { orderBy: { name: "asc" } },
          versions: { where: { labels: { some: { name: LATEST } } }, omit: { files: true, warnings: true } },
        },
      });
      for (const { id, repositoryId, name, archived, labels, versions, updatedAt } of skills) {
        const [latest] = versions;
        if (!latest) continue;
        const { title, description, bodyTokens, manifestHash } = latest;
        // No spread here: it gives each entry a shape of its own, which makes filtering several times slower.
        const entry = {
          id,
          repositoryId,
          name,
          archived,
          title,
          description,
          bodyTokens,
          manifestHash,
          blocked: latest.blockedReason !== null,
          version: latest.number,
          labels: labels.map((label) => ({ name: label.name, version: label.number })),
          requiredTools: requiredToolsOf(latest),
          updatedAt: updatedAt.toISOString(),
        };
        const indexed = this.#index.find(entry);
        this.#unlist(id);
        indexed.listed = true;
        this.#entries.set(id, entry);
        this.#indexed.set(id, indexed);
        this.#listed.set(indexed, entry);
      }
      this.#sorted.clear();
      this.#filters.clear();
      await nextTurn();
    }
    await this.#dropDeleted(revision);
    this.#index.dropUnused();
    this.#revision = revision;
  }

  async #dropDeleted(revision: number): Promise<void> {
    // Skills made since are left out of the count, so that they cannot hide a deletion.
    if ((await this.#db.skill.count({ where: { revision: { lte: revision } } })) === this.#entries.size) return;
    const existing = new Set((await this.#db.skill.findMany({ select: { id: true } })).map(({ id }) => id));
    for (const id of this.#entries.keys()) if (!existing.has(id)) this.#unlist(id);
    this.#sorted.clear();
    this.#filters.clear();
  }

  #unlist(id: string): void {
    const indexed = this.#indexed.get(id);
    if (!indexed) return;
    indexed.listed = false;
    this.#listed.delete(indexed);
    this.#indexed.delete(id);
    this.#entries.delete(id);
  }

  /** Without parsing the frontmatter, which would take longer than indexing. */
  async #readBodies(entries: CatalogEntry[]): Promise<string[]> {
    const manifests = await readBlobs(
      this.#db,
      entries.map(({ manifestHash }) => manifestHash),
    );
    return entries.map(({ manifestHash }) => {
      // The bytes are gone when the skill was deleted meanwhile.
      const bytes = manifests.get(manifestHash);
      return bytes ? splitFrontmatter(decodeText(bytes).split(/\r\n?|\n/)).body : "";
    });
  }
}
