import { z } from "zod";
import type { Reader } from "@/lib/platform/db/database";
import { notFound } from "@/lib/platform/errors";
import { demand } from "@/lib/platform/operation/actor";
import type { Guard } from "@/lib/platform/operation/operation";
import type { Permission } from "@/lib/platform/operation/permission-table";
import { handleSchema } from "../field-schemas";

export type SourceRow = Awaited<ReturnType<Reader["knowledgeSource"]["findUniqueOrThrow"]>>;

export const sourceInput = z.object({ name: handleSchema });
export const documentInput = sourceInput.extend({ document: handleSchema.describe("The document's file name") });

/** Guards an operation on the source that `input.name` names. */
export function onSource(permission: Permission<"knowledge">): Guard<{ name: string }, SourceRow> {
  return {
    name: `knowledge.${permission}`,
    check: async ({ db, actor }, { name }) =>
      demand(actor, permission, "knowledge", name, await db.knowledgeSource.findUnique({ where: { name } })),
  };
}

export const documentKey = (source: SourceRow, name: string) => ({ sourceId_name: { sourceId: source.id, name } });

export const noSuchDocument = (source: SourceRow, name: string) =>
  notFound(`The knowledge source "${source.name}" has no document "${name}".`);
