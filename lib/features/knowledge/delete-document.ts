import { change } from "@/lib/platform/operation/change";
import { operation } from "@/lib/platform/operation/operation";
import { DONE, done } from "../field-schemas";
import { onSource } from "./find-source";
import { documentInput, noSuchDocument, raiseRevision } from "./stored-document";

export const deleteDocument = operation({
  route: { method: "DELETE", path: "/knowledge/{name}/documents", summary: "Delete a document of a knowledge source" },
  input: documentInput,
  output: done,
  permission: onSource("manage"),
  handler: ({ context, input: { document }, subject: source }) =>
    change(context, async (change) => {
      const { count } = await change.tx.knowledgeDocument.deleteMany({
        where: { sourceId: source.id, name: document },
      });
      if (count === 0) throw noSuchDocument(source, document);
      await raiseRevision(change, source);
      change.audit({ action: "knowledge.document_deleted", subject: source, detail: { document } });
      return DONE;
    }),
});
