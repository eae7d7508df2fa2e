import { z } from "zod";
import type { PlacedText } from "@/lib/engine/documents/split-text";
import { conflict, notFound } from "@/lib/platform/errors";
import type { Change } from "@/lib/platform/operation/change";
import { handleSchema } from "../field-schemas";
import { type SourceRow, sourceInput } from "./find-source";

export const documentInput = sourceInput.extend({ document: handleSchema.describe("The document's file name") });

export const passageSchema = z.object({ place: z.string(), text: z.string() });

export const passagesOf = (row: { passages: string }): PlacedText[] => JSON.parse(row.passages);

export const warningsOf = (row: { warnings: string }): string[] => JSON.parse(row.warnings);

export const documentKey = (source: SourceRow, name: string) => ({ sourceId_name: { sourceId: source.id, name } });

export const noSuchDocument = (source: SourceRow, name: string) =>
  notFound(`The knowledge source "${source.name}" has no document "${name}".`);

/** Makes the next search read the source's documents anew. */
export async function raiseRevision({ tx }: Change, { id, name }: SourceRow): Promise<void> {
  const { count } = await tx.knowledgeSource.updateMany({ where: { id }, data: { revision: { increment: 1 } } });
  if (count === 0) throw conflict(`The knowledge source "${name}" has just been deleted.`);
}
