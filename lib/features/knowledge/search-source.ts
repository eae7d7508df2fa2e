import type { Passage } from "@/lib/engine/runtime/types";
import type { Platform } from "@/lib/platform/platform";
import { SourceIndexes } from "./source-indexes";

/** The best passages first. The caller has checked the right to search. */
export async function searchSource(
  platform: Platform,
  sourceId: string,
  query: string,
  limit: number,
): Promise<Passage[]> {
  const source = await platform.database.read.knowledgeSource.findUnique({ where: { id: sourceId } });
  if (!source) throw new Error("This knowledge source has been deleted.");
  const index = await platform.service(SourceIndexes).of(sourceId, source.revision);
  return (await index.search(query, { limit })).map(({ id }) => id);
}
