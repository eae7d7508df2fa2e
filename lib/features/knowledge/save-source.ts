import { z } from "zod";
import { newId } from "@/lib/platform/ids";
import { change } from "@/lib/platform/operation/change";
import { operation, signedIn } from "@/lib/platform/operation/operation";
import { recordCreation, recordUpdate, refuseTakenName } from "../access/named-resources";
import { isAwaitedByOthers } from "../agents/agent-uses";
import { nameSchema, saved, textSchema } from "../field-schemas";
import { onSource } from "./find-source";
import { knowledgeTarget } from "./knowledge-target";

export const sourceSchema = z.strictObject({ name: nameSchema, description: textSchema(1000).trim().default("") });

export const createSource = operation({
  route: { method: "POST", path: "/knowledge", summary: "Create a knowledge source" },
  input: sourceSchema,
  output: saved,
  permission: signedIn,
  handler: ({ context, input: { name, description } }) =>
    change(context, async (change) => {
      const { actor } = context;
      const id = newId("kns");
      refuseTakenName("knowledge", name, await change.tx.knowledgeSource.count({ where: { name } }));
      refuseTakenName("knowledge", name, await isAwaitedByOthers(change.tx, actor, knowledgeTarget(name)));
      await change.tx.knowledgeSource.create({ data: { id, name, description, creatorId: actor.id } });
      return recordCreation(change, actor, "knowledge", { id, name });
    }),
});

export const updateSource = operation({
  route: { method: "PUT", path: "/knowledge/{name}", summary: "Change a knowledge source's description" },
  input: sourceSchema,
  output: saved,
  permission: onSource("manage"),
  handler: ({ context, input: { description }, subject: { id } }) =>
    change(context, async (change) => {
      const before = await change.tx.knowledgeSource.findUniqueOrThrow({ where: { id } });
      await change.tx.knowledgeSource.update({ where: { id }, data: { description } });
      return recordUpdate(change, "knowledge", before, before, { description });
    }),
});
