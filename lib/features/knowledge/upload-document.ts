import { createHash } from "node:crypto";
import pLimit from "p-limit";
import { z } from "zod";
import { formatOf } from "@/lib/engine/documents/document-format";
import { DOCUMENT_LIMITS } from "@/lib/engine/documents/document-limits";
import { readDocument } from "@/lib/engine/documents/read-document";
import { Refusal } from "@/lib/engine/skill-format/refusal";
import { badRequest } from "@/lib/platform/errors";
import { newId } from "@/lib/platform/ids";
import { change } from "@/lib/platform/operation/change";
import { operation } from "@/lib/platform/operation/operation";
import type { Platform } from "@/lib/platform/platform";
import { asUpload } from "@/lib/platform/upload";
import { onSource, sourceInput } from "./find-source";
import { refuseOverfullSource } from "./source-limits";
import { documentKey, raiseRevision } from "./stored-document";

/** Each reader may use much memory. With two, one slow file does not hold up everyone. */
class ReaderQueue {
  run = pLimit(2);
}

export const uploadDocument = operation({
  route: {
    method: "POST",
    path: "/knowledge/{name}/documents",
    inputStructure: "detailed",
    summary: "Add a document to a knowledge source, or replace the one of its name",
  },
  input: z.object({ params: sourceInput, body: z.file() }),
  output: z.object({
    name: z.string(),
    outcome: z.enum(["added", "replaced", "unchanged"]),
    passageCount: z.number(),
    /** What could not be read of it. */
    warnings: z.array(z.string()),
  }),
  permission: { name: "knowledge.manage", check: (context, { params }) => onSource("manage").check(context, params) },
  async handler({ context, input: { body }, subject: source }) {
    const { name, bytes, passages, warnings } = await receive(context.platform, body).catch((error) => {
      throw error instanceof Refusal ? badRequest(error.message) : error;
    });
    const data = {
      bytes,
      hash: createHash("sha256").update(bytes).digest("hex"),
      size: bytes.length,
      author: context.actor.handle,
      createdAt: new Date(),
      warnings: JSON.stringify(warnings),
      passageCount: passages.length,
      passages: JSON.stringify(passages),
    };
    const outcome = await change(context, async (change) => {
      const { tx, audit } = change;
      const stored = { where: documentKey(source, name), select: { hash: true } };
      const before = await tx.knowledgeDocument.findUnique(stored);
      if (before?.hash === data.hash) return "unchanged" as const;
      await raiseRevision(change, source);
      const create = { ...data, id: newId("doc"), sourceId: source.id, name };
      await tx.knowledgeDocument.upsert({ ...stored, create, update: data });
      await refuseOverfullSource(tx, source.id);
      const outcome = before ? ("replaced" as const) : ("added" as const);
      audit({
        action: `knowledge.document_${outcome}`,
        subject: source,
        detail: { document: name, sha256: data.hash },
      });
      return outcome;
    });
    return { name, outcome, passageCount: passages.length, warnings };
  },
});

async function receive(platform: Platform, file: File) {
  const name = file.name.normalize("NFC");
  if (/\p{Cc}/u.test(name) || name.length > 255) {
    throw new Refusal("A document's name has up to 255 characters, on one line.");
  }
  // Refuses an unknown type before a byte is taken.
  formatOf(name);
  const bytes = (await asUpload(file).receiveWhole(DOCUMENT_LIMITS.bytes)) as Uint8Array<ArrayBuffer>;
  return { name, bytes, ...(await platform.service(ReaderQueue).run(() => readDocument(name, bytes))) };
}
