import { z } from "zod";
import { operation } from "@/lib/platform/operation/operation";
import { itemsOf } from "../field-schemas";
import { onSource } from "./find-source";
import { documentInput, documentKey, noSuchDocument, passageSchema, passagesOf } from "./stored-document";

const PAGE = 100;

export const listPassages = operation({
  route: { method: "GET", path: "/knowledge/{name}/passages", summary: "A document's passages, in order" },
  input: documentInput.extend({ offset: z.coerce.number<number>().int().min(0).default(0) }),
  output: itemsOf(passageSchema).extend({ nextOffset: z.number().nullable() }),
  permission: onSource("use"),
  async handler({ context: { db }, input: { document, offset }, subject: source }) {
    const where = documentKey(source, document);
    const row = await db.knowledgeDocument.findUnique({ where, select: { passages: true } });
    if (!row) throw noSuchDocument(source, document);
    const passages = passagesOf(row);
    const end = offset + PAGE;
    return { items: passages.slice(offset, end), nextOffset: end < passages.length ? end : null };
  },
});
