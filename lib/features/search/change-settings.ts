import { z } from "zod";
import { LOCAL_MODEL } from "@/lib/engine/embeddings/local-model";
import { badRequest } from "@/lib/platform/errors";
import { WORKSPACE } from "@/lib/platform/operation/audit";
import { change } from "@/lib/platform/operation/change";
import { viewWorkspace } from "@/lib/platform/operation/context";
import { operation, workspaceAdmin } from "@/lib/platform/operation/operation";
import { addressSchema, DONE, done, headerSecretSchema, noInput, textSchema } from "../field-schemas";
import { nextSealedSecret } from "../next-secret";
import { Embeddings } from "./embeddings";
import { KEY_OWNER, parseSearchSettings, type SearchSettings, sourceSchema } from "./search-settings";
import { SkillVectors, statusSchema } from "./skill-vectors";

export const getSearchSettings = operation({
  route: { method: "GET", path: "/settings/search", summary: "Read where embeddings come from, and their progress" },
  input: noInput,
  output: z.object({
    source: sourceSchema,
    baseUrl: z.string().nullable(),
    model: z.string().nullable(),
    hasKey: z.boolean(),
    localModel: z.object({
      name: z.string(),
      bytes: z.number(),
      from: z.string().nullable().describe("The hub's host. Null when the model is read from a folder"),
    }),
    status: statusSchema,
  }),
  permission: workspaceAdmin,
  async handler({ context }) {
    const { platform, db } = context;
    const { searchSettings } = await db.workspace.findUniqueOrThrow({ where: { id: 1 } });
    const { sealedKey, ...settings } = parseSearchSettings(platform, searchSettings);
    const { folder, hub } = platform.settings.embeddings;
    const bytes = LOCAL_MODEL.files.reduce((sum, file) => sum + file.bytes, 0);
    return {
      ...settings,
      hasKey: sealedKey !== null,
      localModel: { name: LOCAL_MODEL.name, bytes, from: folder ? null : (URL.parse(hub)?.host ?? "HF_ENDPOINT") },
      status: await platform.service(SkillVectors).status(context),
    };
  },
});

export const setSearchSettings = operation({
  route: { method: "PUT", path: "/settings/search", summary: "Choose where embeddings come from" },
  input: z.object({
    source: sourceSchema,
    baseUrl: addressSchema.optional().describe("Of an OpenAI-compatible API, which gets skill text and queries"),
    model: textSchema(300).trim().min(1).optional(),
    apiKey: headerSecretSchema.describe("Write-only. The stored one is kept unless the address changes"),
  }),
  output: done,
  permission: workspaceAdmin,
  async handler({ context, input }) {
    const { platform } = context;
    await change(context, async ({ tx, audit }) => {
      const { searchSettings } = await tx.workspace.findUniqueOrThrow({ where: { id: 1 } });
      const before = parseSearchSettings(platform, searchSettings);
      const baseUrl = input.baseUrl ?? before.baseUrl;
      const key = { given: input.apiKey, stored: before.sealedKey, moved: baseUrl !== before.baseUrl };
      const sealedKey = nextSealedSecret(platform.secrets, KEY_OWNER, key);
      const after: SearchSettings = { source: input.source, baseUrl, model: input.model ?? before.model, sealedKey };
      if (after.source === "endpoint" && !(after.baseUrl && after.model)) {
        throw badRequest("An embeddings endpoint needs an address and a model.");
      }
      const changed = (["source", "baseUrl", "model"] as const).filter((name) => before[name] !== after[name]);
      const keyChanged = sealedKey !== before.sealedKey;
      if (changed.length === 0 && !keyChanged) return;
      await tx.workspace.updateMany({ data: { searchSettings: JSON.stringify(after) } });
      audit({
        action: "workspace.embeddings_changed",
        subject: WORKSPACE,
        changes: Object.fromEntries(changed.map((name) => [name, { before: before[name], after: after[name] }])),
        ...(keyChanged && { detail: { key: sealedKey ? "set" : "cleared" } }),
      });
    });
    await platform.service(SkillVectors).status(await viewWorkspace(platform));
    return DONE;
  },
});

export const retryEmbeddings = operation({
  route: { method: "POST", path: "/settings/search/retry", summary: "Start the embedding model again after a failure" },
  input: noInput,
  output: statusSchema,
  permission: workspaceAdmin,
  async handler({ context }) {
    await context.platform.service(Embeddings).refresh({ restart: true });
    return context.platform.service(SkillVectors).status(context);
  },
});
