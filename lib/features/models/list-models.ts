import { z } from "zod";
import { pricesSchema, usualWindowOf } from "@/lib/engine/providers/model-profile";
import { PROVIDER_KINDS } from "@/lib/engine/providers/provider-kinds";
import { can, permissionsOn, visibleTo } from "@/lib/platform/operation/actor";
import { operation, signedIn } from "@/lib/platform/operation/operation";
import { permissionsSchema } from "../access/named-resources";
import { agentsUsing, agentUseSchema, modelTarget } from "../agents/agent-uses";
import { itemsOf, noInput } from "../field-schemas";
import { lacksKey, providerOf } from "./connect-model";
import { profileOf } from "./model-profile";

export const listModels = operation({
  route: { method: "GET", path: "/models", summary: "List the models that you may use" },
  input: noInput,
  output: itemsOf(
    z.object({
      id: z.string(),
      name: z.string(),
      provider: z.enum(PROVIDER_KINDS),
      /** Null for the provider's own address, and for those who may use the model but not manage it. */
      baseUrl: z.string().nullable(),
      model: z.string(),
      /** Null when `usualWindow` applies. */
      contextWindow: z.number().nullable(),
      usualWindow: z.number(),
      prices: pricesSchema.nullable(),
      hasKey: z.boolean(),
      keyMissing: z.boolean(),
      usedBy: z.array(agentUseSchema),
      permissions: permissionsSchema("model"),
    }),
  ),
  permission: signedIn,
  async handler({ context }) {
    const { db, actor } = context;
    const models = await db.model.findMany({ where: { id: visibleTo(actor) }, orderBy: { name: "asc" } });
    const users = await agentsUsing(
      context,
      models.map(({ name }) => modelTarget(name)),
    );
    return {
      items: models.map((model) => ({
        ...model,
        provider: providerOf(model),
        baseUrl: can(actor, "manage", "model", model.id) ? model.baseUrl : null,
        usualWindow: usualWindowOf(providerOf(model), model.baseUrl),
        prices: profileOf(model).prices,
        hasKey: model.sealedKey !== null,
        keyMissing: lacksKey(model),
        usedBy: users.get(modelTarget(model.name)) ?? [],
        permissions: permissionsOn(actor, "model", model.id),
      })),
    };
  },
});
