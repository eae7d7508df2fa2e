import type { Passage } from "@/lib/engine/runtime/types";
import { SearchIndex } from "@/lib/engine/search/search-index";
import type { Platform } from "@/lib/platform/platform";

/** The best passages first. The caller has checked the right to search. */
export async function searchSource(
  platform: Platform,
  sourceId: string,
  query: string,
  limit: number,
): Promise<Passage[]> {
  const index = new SearchIndex<Passage>();
  const select = { name: true, passages: true };
  for (const { name, passages } of await platform.database.read.knowledgeDocument.findMany({
    where: { sourceId },
    select,
  })) {
    for (const { place, text } of JSON.parse(passages) as Passage[]) {
      index.set({ document: name, place, text }, { name: "", description: place, body: text });
    }
  }
  return index.search(query, { limit }).map(({ id }) => id);
}
