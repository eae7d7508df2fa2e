import { z } from "zod";
import { recordAudit } from "@/lib/platform/operation/audit";
import { operation } from "@/lib/platform/operation/operation";
import { asDownload } from "../skills/download-file";
import { onSource } from "./find-source";
import { documentInput, documentKey, noSuchDocument } from "./stored-document";

export const downloadDocument = operation({
  route: { method: "GET", path: "/knowledge/{name}/download", summary: "Download a document, byte for byte" },
  input: documentInput,
  output: z.file(),
  permission: onSource("use"),
  async handler({ context, input: { document }, subject: source }) {
    const where = documentKey(source, document);
    const row = await context.db.knowledgeDocument.findUnique({ where, select: { bytes: true } });
    if (!row) throw noSuchDocument(source, document);
    await recordAudit(context, { action: "knowledge.document_downloaded", subject: source, detail: { document } });
    return asDownload(row.bytes, document);
  },
});
