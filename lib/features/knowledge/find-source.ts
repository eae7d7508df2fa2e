import { z } from "zod";
import type { Reader } from "@/lib/platform/db/database";
import { demand } from "@/lib/platform/operation/actor";
import type { Guard } from "@/lib/platform/operation/operation";
import type { Permission } from "@/lib/platform/operation/permission-table";
import { handleSchema } from "../field-schemas";

export type SourceRow = Awaited<ReturnType<Reader["knowledgeSource"]["findUniqueOrThrow"]>>;

export const sourceInput = z.object({ name: handleSchema });

/** Guards an operation on the source that `input.name` names. */
export function onSource(permission: Permission<"knowledge">): Guard<{ name: string }, SourceRow> {
  return {
    name: `knowledge.${permission}`,
    check: async ({ db, actor }, { name }) =>
      demand(actor, permission, "knowledge", name, await db.knowledgeSource.findUnique({ where: { name } })),
  };
}
