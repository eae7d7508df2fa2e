import { setImmediate as nextTurn } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import pLimit from "p-limit";
import { formatOf } from "@/lib/engine/documents/document-format";
import type { Passage } from "@/lib/engine/runtime/types";
import { Ranker } from "@/lib/engine/search/ranker";
import type { SearchDocument } from "@/lib/engine/search/search-index";
import type { Platform } from "@/lib/platform/platform";
import { meaningOf } from "../search/meaning";
import { passagesOf } from "./stored-document";

/** More than the fullest source holds, so that every index can be kept. */
const CACHED_CHARACTERS = 64_000_000;
/** What a passage costs beside its text, counted as characters. */
const PASSAGE_OVERHEAD = 100;
const PASSAGES_PER_TURN = 50;

interface Indexed {
  revision: number;
  index: Ranker<Passage>;
  /** By document ID. */
  documents: Map<string, { hash: string; passages: Passage[] }>;
}

/** The indexes of the sources that were searched last. */
export class SourceIndexes {
  #kept = new LRUCache<string, Indexed>({
    maxSize: CACHED_CHARACTERS,
    sizeCalculation: charactersOf,
    dispose: ({ index }, _, reason) => reason === "evict" && index.stopEmbedding(),
  });
  /** One at a time, so that searches that arrive together share the work. */
  #updating = pLimit(1);

  constructor(private platform: Platform) {}

  async of(sourceId: string, revision: number): Promise<Ranker<Passage>> {
    const current = () => {
      const kept = this.#kept.get(sourceId);
      return kept && kept.revision >= revision ? kept.index : undefined;
    };
    return current() ?? this.#updating(() => current() ?? this.#update(sourceId, revision));
  }

  forget(sourceId: string): void {
    this.#kept.get(sourceId)?.index.stopEmbedding();
    this.#kept.delete(sourceId);
  }

  async close(): Promise<void> {
    for (const { index } of this.#kept.values()) index.stopEmbedding();
  }

  /** Reads only the documents that have changed. */
  async #update(sourceId: string, revision: number): Promise<Ranker<Passage>> {
    const { index, documents }: Omit<Indexed, "revision"> = this.#kept.get(sourceId) ?? {
      index: new Ranker(meaningOf(this.platform)),
      documents: new Map(),
    };
    // Nobody may search it half done.
    this.#kept.delete(sourceId);
    const table = this.platform.database.read.knowledgeDocument;
    const listed = await table.findMany({
      where: { sourceId },
      select: { id: true, hash: true },
      orderBy: { createdAt: "asc" },
    });
    const hashes = new Map(listed.map(({ id, hash }) => [id, hash]));
    for (const [id, { hash, passages }] of documents) {
      if (hashes.get(id) === hash) continue;
      for (const passage of passages) index.delete(passage);
      documents.delete(id);
    }
    for (const { id } of listed.filter(({ id }) => !documents.has(id))) {
      const row = await table.findUnique({ where: { id }, select: { name: true, hash: true, passages: true } });
      if (row) documents.set(id, { hash: row.hash, passages: await addDocument(index, row) });
    }
    this.#kept.set(sourceId, { revision, index, documents });
    return index;
  }
}

async function addDocument(index: Ranker<Passage>, row: { name: string; passages: string }): Promise<Passage[]> {
  // Headings say what a passage is about. The number of a page or row does not.
  const hasHeadings = ["markdown", "html"].includes(formatOf(row.name));
  const title = row.name.slice(0, row.name.lastIndexOf("."));
  const passages = passagesOf(row).map((passage) => ({ document: row.name, ...passage }));
  for (const passage of passages) {
    const description = hasHeadings ? passage.place : "";
    index.set(passage, { name: "", description, body: `${title} ${passage.text}` }, wholePassage);
    if (index.size % PASSAGES_PER_TURN === 0) await nextTurn();
  }
  return passages;
}

const wholePassage = ({ description, body }: SearchDocument) => [`${description}\n${body}`.trim()];

function charactersOf({ documents }: Indexed): number {
  return [...documents.values()]
    .flatMap(({ passages }) => passages)
    .reduce((sum, { place, text }) => sum + place.length + text.length + PASSAGE_OVERHEAD, PASSAGE_OVERHEAD);
}
