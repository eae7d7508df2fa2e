import { call, ORPCError } from "@orpc/server";
import { z } from "zod";
import { type Context, onBehalfOf } from "@/lib/platform/operation/context";
import { operation, signedIn } from "@/lib/platform/operation/operation";
import type { ResourceKind } from "@/lib/platform/operation/permission-table";
import { replaceGrants } from "../access/replace-grants";
import { createAgent } from "../agents/create-agent";
import { saveDraft } from "../agents/save-draft";
import { setAgentPolicy } from "../evals/gates/agent-policy";
import { itemsOf } from "../field-schemas";
import { keepingNoSecret } from "../integrations/config-auth";
import { keepingNoVariables } from "../integrations/program-schema";
import { createConfig, updateConfig } from "../integrations/save-config";
import { createIntegration, updateIntegration } from "../integrations/save-integration";
import { createSource, updateSource } from "../knowledge/save-source";
import { createModel, updateModel } from "../models/save-model";
import { saveServiceAccount } from "../people/save-service-account";
import { createRepository } from "../repositories/create-repository";
import { setPolicy } from "../repositories/set-policy";
import { updateRepository } from "../repositories/update-repository";
import { type ManifestDocument, nameOf, parseDocuments } from "./manifest-schema";

const appliedSchema = z.object({
  kind: z.string(),
  name: z.string(),
  outcome: z.enum(["created", "updated", "unchanged"]),
  /** Why a config that was saved does not work. */
  warning: z.string().optional(),
});

export const applyManifests = operation({
  route: { method: "POST", path: "/apply", summary: "Create or update what the manifest documents describe" },
  input: z.object({ documents: z.array(z.unknown()).min(1).max(1000) }),
  output: itemsOf(appliedSchema),
  // Each document goes through its own operation, which checks its own permission.
  permission: signedIn,
  async handler({ context, input }) {
    const items: z.infer<typeof appliedSchema>[] = [];
    const documents = parseDocuments(input.documents);
    const madeEarly = new Set<ManifestDocument>();
    for (const document of documents) {
      try {
        for (const agent of await createListedAgents(context, document, documents)) madeEarly.add(agent);
        const applied = { kind: document.kind, name: nameOf(document), ...(await apply(context, document)) };
        items.push(madeEarly.has(document) ? { ...applied, outcome: "created" } : applied);
      } catch (error) {
        if (!(error instanceof ORPCError)) throw error;
        const before =
          items.length > 0 ? ` Applied before it: ${items.map((i) => `${i.kind} ${i.name}`).join(", ")}.` : "";
        throw new ORPCError(error.code, { message: `${document.kind} ${nameOf(document)}: ${error.message}${before}` });
      }
    }
    return { items };
  },
});

/** A repository can list only an agent that exists, and only a listed agent can attach its skills. So these start empty. */
async function createListedAgents(context: Context, document: ManifestDocument, documents: ManifestDocument[]) {
  if (document.kind !== "Repository" || !Array.isArray(document.allowedAgents)) return [];
  const listed = new Set(document.allowedAgents);
  const created: ManifestDocument[] = [];
  for (const agent of documents.filter(({ kind, name }) => kind === "Agent" && listed.has(name))) {
    if (await context.db.agent.count({ where: { name: agent.name } })) continue;
    await call(createAgent, { name: agent.name }, onBehalfOf(context));
    created.push(agent);
  }
  return created;
}

async function apply(context: Context, document: ManifestDocument) {
  if (document.kind === "ServiceAccount") {
    const { changed } = await call(saveServiceAccount, document, onBehalfOf(context));
    return { outcome: changed ? ("created" as const) : ("unchanged" as const) };
  }
  const { kind, existed, id, changed, warning } = await save(context, document);
  const { grants } = document;
  const shared = await (grants && call(replaceGrants, { kind, id, grants }, onBehalfOf(context)))?.catch(
    savedWithout("these grants"),
  );
  const outcome = !existed
    ? ("created" as const)
    : changed || shared?.changed
      ? ("updated" as const)
      : ("unchanged" as const);
  return { outcome, warning };
}

const savedWithout = (part: string) => (error: unknown) => {
  throw error instanceof ORPCError
    ? new ORPCError(error.code, { message: `${error.message} It was saved without ${part}.` })
    : error;
};

/** A manifest is the whole truth about a secret: where it has none, none is kept. */
async function save(
  context: Context,
  document: Exclude<ManifestDocument, { kind: "ServiceAccount" }>,
): Promise<{ kind: ResourceKind; existed: boolean; id: string; changed: boolean; warning?: string }> {
  const { db } = context;
  const asActor = onBehalfOf(context);
  const named = { where: { name: document.name } };
  switch (document.kind) {
    case "Repository": {
      const existed = (await db.repository.count(named)) > 0;
      const { name, description, ...policy } = fieldsOf(document);
      const saved = await call(existed ? updateRepository : createRepository, { name, description }, asActor);
      const { changed } = await call(setPolicy, { name, ...policy }, asActor);
      return { kind: "repository", existed, id: saved.id, changed: saved.changed || changed };
    }
    case "Model": {
      const existed = (await db.model.count(named)) > 0;
      const model = { ...fieldsOf(document), apiKey: document.apiKey ?? null };
      return { kind: "model", existed, ...(await call(existed ? updateModel : createModel, model, asActor)) };
    }
    case "Integration": {
      const existed = (await db.integration.count(named)) > 0;
      const saved = await call(existed ? updateIntegration : createIntegration, fieldsOf(document), asActor);
      return { kind: "integration", existed, ...saved };
    }
    case "IntegrationConfig": {
      const where = { name: document.name, integration: { name: document.integration } };
      const existed = (await db.integrationConfig.count({ where })) > 0;
      const { auth, stdio } = document;
      const config = { ...fieldsOf(document), auth: keepingNoSecret(auth), stdio: stdio && keepingNoVariables(stdio) };
      const saved = await call(existed ? updateConfig : createConfig, config, asActor);
      return { kind: "config", existed, ...saved, warning: saved.status === "ok" ? undefined : saved.message };
    }
    case "KnowledgeSource": {
      const existed = (await db.knowledgeSource.count(named)) > 0;
      const saved = await call(existed ? updateSource : createSource, fieldsOf(document), asActor);
      return { kind: "knowledge", existed, ...saved };
    }
    case "Agent": {
      const stored = await db.agent.findUnique({ ...named, select: { requireTests: true } });
      const existed = stored !== null;
      const { name, requireTests, ...draft } = fieldsOf(document);
      const saved = await (existed
        ? call(saveDraft, { name, draft }, asActor)
        : call(createAgent, { name, ...draft }, asActor));
      // An editor may apply a file that only repeats what the agent's admin has set.
      const differs = requireTests !== undefined && requireTests !== (stored?.requireTests ?? false);
      if (differs) await call(setAgentPolicy, { name, requireTests }, asActor).catch(savedWithout("requireTests"));
      return { kind: "agent", existed, id: saved.id, changed: saved.changed || differs };
    }
  }
}

function fieldsOf<Document extends { kind: string; grants?: unknown }>({
  kind: _kind,
  grants: _grants,
  ...fields
}: Document) {
  return fields;
}
