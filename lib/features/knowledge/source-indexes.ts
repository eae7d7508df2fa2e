import { setImmediate as nextTurn } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import pLimit from "p-limit";
import { formatOf } from "@/lib/engine/documents/document-format";
import type { Passage } from "@/lib/engine/runtime/types";
import { SearchIndex } from "@/lib/engine/search/search-index";
import type { Platform } from "@/lib/platform/platform";
import { passagesOf } from "./stored-document";

/** More than the fullest source holds, so that every index can be kept. */
const CACHED_CHARACTERS = 64_000_000;
/** What a passage costs beside its text, counted as characters. */
const PASSAGE_OVERHEAD = 100;
const PASSAGES_PER_TURN = 50;

/** The indexes of the sources that were searched last. */
export class SourceIndexes {
  #kept = new LRUCache<string, { revision: number; index: SearchIndex<Passage> }>({ maxSize: CACHED_CHARACTERS });
  /** One at a time, so that searches that arrive together share a build. */
  #building = pLimit(1);

  constructor(private platform: Platform) {}

  async of(sourceId: string, revision: number): Promise<SearchIndex<Passage>> {
    const current = () => {
      const kept = this.#kept.get(sourceId);
      return kept && kept.revision >= revision ? kept.index : undefined;
    };
    return current() ?? this.#building(() => current() ?? this.#build(sourceId, revision));
  }

  forget(sourceId: string): void {
    this.#kept.delete(sourceId);
  }

  async #build(sourceId: string, revision: number): Promise<SearchIndex<Passage>> {
    this.forget(sourceId);
    const documents = this.platform.database.read.knowledgeDocument;
    const listed = await documents.findMany({ where: { sourceId }, select: { id: true, name: true } });
    const index = new SearchIndex<Passage>();
    let size = PASSAGE_OVERHEAD;
    for (const { id, name } of listed.sort((a, b) => a.name.localeCompare(b.name))) {
      const row = await documents.findUnique({ where: { id }, select: { passages: true } });
      // Headings say what a passage is about. The number of a page or row does not.
      const hasHeadings = ["markdown", "html"].includes(formatOf(name));
      const title = name.slice(0, name.lastIndexOf("."));
      for (const { place, text } of row ? passagesOf(row) : []) {
        const fields = { name: "", description: hasHeadings ? place : "", body: `${title} ${text}` };
        index.set({ document: name, place, text }, fields);
        size += place.length + text.length + PASSAGE_OVERHEAD;
        if (index.size % PASSAGES_PER_TURN === 0) await nextTurn();
      }
    }
    this.#kept.set(sourceId, { revision, index }, { size });
    return index;
  }
}
