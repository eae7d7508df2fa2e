import { createHash } from "node:crypto";
import { z } from "zod";
import { readDocument } from "@/lib/engine/documents/read-document";
import { newId } from "@/lib/platform/ids";
import { change } from "@/lib/platform/operation/change";
import { operation } from "@/lib/platform/operation/operation";
import { asUpload } from "@/lib/platform/upload";
import { documentKey, onSource, sourceInput } from "./find-source";

export const uploadDocument = operation({
  route: {
    method: "POST",
    path: "/knowledge/{name}/documents",
    inputStructure: "detailed",
    summary: "Add a document to a knowledge source, or replace the one of its name",
  },
  input: z.object({ params: sourceInput, body: z.file() }),
  output: z.object({ name: z.string(), passageCount: z.number() }),
  permission: { name: "knowledge.manage", check: (context, { params }) => onSource("manage").check(context, params) },
  async handler({ context, input: { body }, subject: source }) {
    const { name } = body;
    const bytes = (await asUpload(body).receiveWhole(20 * 2 ** 20)) as Uint8Array<ArrayBuffer>;
    const passages = readDocument(bytes);
    const hash = createHash("sha256").update(bytes).digest("hex");
    const data = {
      hash,
      bytes,
      size: bytes.length,
      author: context.actor.name,
      passageCount: passages.length,
      passages: JSON.stringify(passages),
    };
    return change(context, async ({ tx, audit }) => {
      await tx.knowledgeDocument.upsert({
        where: documentKey(source, name),
        create: { ...data, id: newId("doc"), sourceId: source.id, name },
        update: data,
      });
      await tx.knowledgeSource.update({ where: { id: source.id }, data: { revision: { increment: 1 } } });
      audit({ action: "knowledge.document_added", subject: source, detail: { document: name } });
      return { name, passageCount: passages.length };
    });
  },
});
