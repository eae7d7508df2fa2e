import { z } from "zod";
import { contextWindowSchema, pricesSchema } from "@/lib/engine/providers/model-profile";
import { PROVIDER_KINDS } from "@/lib/engine/providers/provider-kinds";
import type { ModelRow } from "@/lib/platform/db/rows";
import { badRequest } from "@/lib/platform/errors";
import { newId } from "@/lib/platform/ids";
import { change } from "@/lib/platform/operation/change";
import type { Context } from "@/lib/platform/operation/context";
import { operation, signedIn } from "@/lib/platform/operation/operation";
import { on, recordCreation, recordUpdate, refuseTakenName } from "../access/named-resources";
import { isAwaitedByOthers, modelTarget } from "../agents/agent-uses";
import { addressSchema, headerSecretSchema, nameSchema, saved, textSchema } from "../field-schemas";
import { nextSealedSecret } from "../next-secret";

export const modelSchema = z.strictObject({
  name: nameSchema,
  provider: z.enum(PROVIDER_KINDS),
  baseUrl: addressSchema.nullish(),
  model: textSchema(300).trim().default(""),
  apiKey: headerSecretSchema,
  contextWindow: contextWindowSchema.nullish(),
  prices: pricesSchema.nullish(),
});

export const createModel = operation({
  route: { method: "POST", path: "/models", summary: "Create a model" },
  input: modelSchema,
  output: saved,
  permission: signedIn,
  handler: ({ context, input }) =>
    change(context, async (change) => {
      const { name } = input;
      const id = newId("mdl");
      refuseTakenName("model", name, await change.tx.model.count({ where: { name } }));
      refuseTakenName("model", name, await isAwaitedByOthers(change.tx, context.actor, modelTarget(name)));
      await change.tx.model.create({ data: { ...columns(context, id, input), id, name, creatorId: context.actor.id } });
      return recordCreation(change, context.actor, "model", { id, name });
    }),
});

export const updateModel = operation({
  route: { method: "PUT", path: "/models/{name}", summary: "Change a model. A new address clears the stored key" },
  input: modelSchema,
  output: saved,
  permission: on("model", "manage"),
  handler: ({ context, input, subject: { id } }) =>
    change(context, async (change) => {
      const before = await change.tx.model.findUniqueOrThrow({ where: { id } });
      const data = columns(context, id, input, before);
      await change.tx.model.update({ where: { id }, data });
      return recordUpdate(change, "model", before, before, data);
    }),
});

function columns({ platform, actor }: Context, id: string, input: z.infer<typeof modelSchema>, before?: ModelRow) {
  const { provider, model } = input;
  const baseUrl = input.baseUrl ?? null;
  if (provider !== "rehearsal" && !model) throw badRequest("Name the model as its provider knows it, in `model`.");
  if (provider === "openai-compatible" && !baseUrl) throw badRequest("An OpenAI-compatible model needs a `baseUrl`.");
  const sameAddress = provider === before?.provider && baseUrl === before.baseUrl;
  return {
    provider,
    baseUrl,
    model,
    contextWindow: input.contextWindow ?? null,
    prices: input.prices ? JSON.stringify(input.prices) : null,
    allowPrivate: actor.isAdmin || (sameAddress && before.allowPrivate),
    sealedKey: nextSealedSecret(platform.secrets, id, {
      given: input.apiKey,
      stored: before?.sealedKey ?? null,
      moved: !sameAddress,
    }),
  };
}
