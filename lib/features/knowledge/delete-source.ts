import { change } from "@/lib/platform/operation/change";
import { operation } from "@/lib/platform/operation/operation";
import { recordDeletion } from "../access/named-resources";
import { DONE, done } from "../field-schemas";
import { onSource, sourceInput } from "./find-source";
import { SourceIndexes } from "./source-indexes";

export const deleteSource = operation({
  route: { method: "DELETE", path: "/knowledge/{name}", summary: "Delete a knowledge source and its documents" },
  input: sourceInput,
  output: done,
  permission: onSource("manage"),
  handler: ({ context, subject: source }) =>
    change(context, async (change) => {
      await change.tx.knowledgeSource.delete({ where: { id: source.id } });
      await recordDeletion(change, "knowledge", source);
      context.platform.service(SourceIndexes).forget(source.id);
      return DONE;
    }),
});
