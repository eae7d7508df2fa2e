import { z } from "zod";
import type { ConfigRow } from "@/lib/platform/db/rows";
import { notFound } from "@/lib/platform/errors";
import { can, permissionsOn, visibleTo } from "@/lib/platform/operation/actor";
import type { Context } from "@/lib/platform/operation/context";
import { operation, signedIn } from "@/lib/platform/operation/operation";
import { permissionsSchema } from "../access/named-resources";
import { type AgentUse, agentsUsing, agentUseSchema, configTarget, integrationTarget } from "../agents/agent-uses";
import { handleSchema, itemsOf, noInput } from "../field-schemas";
import { authTypeSchema } from "./config-auth";
import { addressOf, type Integration, isSample, toolsOf } from "./connection";
import { programOf, storedProgramSchema } from "./program-schema";
import { configStatus, configStatusSchema } from "./test-config";

const configSchema = configStatusSchema.extend({
  id: z.string(),
  name: z.string(),
  /** This and the five below are null for those who may use the config but not manage it. */
  url: z.string().nullable(),
  stdio: storedProgramSchema.nullable(),
  authName: z.string().nullable(),
  tokenUrl: z.string().nullable(),
  scope: z.string().nullable(),
  secretInBody: z.boolean().nullable(),
  authType: authTypeSchema,
  runsProgram: z.boolean(),
  hasSecret: z.boolean(),
  sample: z.boolean(),
  /** The names of the tools that it offers. */
  tools: z.array(z.string()),
  usedBy: z.array(agentUseSchema),
  permissions: permissionsSchema("config"),
});

const toolSchema = z.object({ name: z.string(), description: z.string(), readOnly: z.boolean() });

const integrationSchema = z.object({
  id: z.string(),
  name: z.string(),
  type: z.enum(["openapi", "mcp"]),
  description: z.string(),
  documentUrl: z.string().nullable(),
  /** From the document's `servers`. Only ever offered as a default for a new config. */
  suggestedUrl: z.string().nullable(),
  warnings: z.array(z.string()),
  tools: z.array(toolSchema),
  configs: z.array(configSchema),
  usedBy: z.array(agentUseSchema),
  permissions: permissionsSchema("integration"),
});

export const listIntegrations = operation({
  route: { method: "GET", path: "/integrations", summary: "List integrations, with the configs that you may use" },
  input: noInput,
  output: itemsOf(integrationSchema),
  permission: signedIn,
  handler: async ({ context }) => ({ items: await describeIntegrations(context) }),
});

export const getIntegration = operation({
  route: { method: "GET", path: "/integrations/{name}", summary: "Read an integration, with its tools' schemas" },
  input: z.object({ name: handleSchema }),
  output: integrationSchema.extend({ tools: z.array(toolSchema.extend({ inputSchema: z.unknown() })) }),
  permission: signedIn,
  async handler({ context, input: { name } }) {
    const [integration] = await describeIntegrations(context, name);
    if (!integration) throw notFound(`There is no integration "${name}".`);
    return integration;
  },
});

async function describeIntegrations(context: Context, name?: string) {
  const { db, actor } = context;
  const integrations = await db.integration.findMany({
    where: { name },
    omit: { document: true },
    include: { configs: { where: { id: visibleTo(actor) }, orderBy: { name: "asc" } } },
    orderBy: { name: "asc" },
  });
  const users = await agentsUsing(
    context,
    integrations.flatMap(({ name, configs }) => [
      integrationTarget(name),
      ...configs.map((c) => configTarget(name, c.name)),
    ]),
  );
  return integrations.map((integration) => {
    const offers = [undefined, ...integration.configs].flatMap((config) => [...(toolsOf(integration, config) ?? [])]);
    return {
      ...integration,
      type: integration.type as "openapi" | "mcp",
      documentUrl: can(actor, "manage", "integration", integration.id) ? integration.documentUrl : null,
      warnings: JSON.parse(integration.warnings) as string[],
      tools: [...new Map(offers).values()],
      configs: integration.configs.map((config) => describeConfig(context, integration, config, users)),
      usedBy: users.get(integrationTarget(integration.name)) ?? [],
      permissions: permissionsOn(actor, "integration", integration.id),
    };
  });
}

function describeConfig(
  { platform, actor }: Context,
  integration: Integration,
  config: ConfigRow,
  users: Map<string, AgentUse[]>,
): z.infer<typeof configSchema> {
  const manages = can(actor, "manage", "config", config.id);
  return {
    ...configStatus(config),
    id: config.id,
    name: config.name,
    url: manages && !config.program ? addressOf(platform, config) : null,
    stdio: manages ? programOf(config) : null,
    authName: manages ? config.authName : null,
    tokenUrl: manages ? config.tokenUrl : null,
    scope: manages ? config.scope : null,
    secretInBody: manages ? config.secretInBody : null,
    authType: authTypeSchema.parse(config.authType),
    runsProgram: config.program !== null,
    hasSecret: config.sealedSecret !== null,
    sample: isSample(config),
    tools: [...(toolsOf(integration, config)?.keys() ?? [])],
    usedBy: users.get(configTarget(integration.name, config.name)) ?? [],
    permissions: permissionsOn(actor, "config", config.id),
  };
}
