import { z } from "zod";
import { checkHttp } from "@/lib/engine/connectors/check-http";
import { discoverMcpTools } from "@/lib/engine/connectors/mcp-discovery";
import type { ToolSpec } from "@/lib/engine/connectors/types";
import type { ConfigRow } from "@/lib/platform/db/rows";
import type { Author } from "@/lib/platform/operation/audit";
import { change } from "@/lib/platform/operation/change";
import { operation } from "@/lib/platform/operation/operation";
import type { Platform } from "@/lib/platform/platform";
import { httpToolsOf, type Integration, lacksCredential, missingCredential } from "./connection";
import { configInput, onConfig } from "./find-integration";
import { OpenConnections } from "./open-connections";

export const configStatusSchema = z.object({
  status: z.enum(["ok", "untested", "credential_missing", "rejected", "signed_out", "unreachable"]),
  message: z.string(),
});

type Tester = { platform: Platform; actor: Author };
type ConfigStatus = z.infer<typeof configStatusSchema>;

export function configStatus(config: ConfigRow): ConfigStatus {
  const missing = missingCredential(config);
  if (missing) return { status: "credential_missing", message: missing };
  return configStatusSchema.parse({
    status: config.checkStatus ?? "untested",
    message: config.checkMessage ?? "It has not been tested.",
  });
}

export const testConfig = operation({
  route: {
    method: "POST",
    path: "/integrations/{integration}/configs/{name}/test",
    summary: "Connect with a config, and list an MCP server's tools afresh",
  },
  input: configInput,
  output: configStatusSchema,
  permission: onConfig("use"),
  handler: ({ context, subject: { integration, config } }) => checkConfig(context, integration, config),
});

export async function checkConfig(context: Tester, integration: Integration, config: ConfigRow): Promise<ConfigStatus> {
  if (lacksCredential(config)) return configStatus(config);
  const open = context.platform.service(OpenConnections);
  const check = await (integration.type === "mcp"
    ? discoverMcpTools(open.toMcpServer(config))
    : checkHttp(httpToolsOf(integration), open.toApi(config)));
  // Unlike a rejected credential, this withholds no skill, so that conversations carry on after a new sign-in.
  const verdict: ConfigStatus =
    config.authType === "oauth" && check.status === "rejected"
      ? { status: "signed_out", message: `The sign-in has ended. ${check.message}` }
      : { status: check.status, message: check.message };
  await recordCheck(context, integration, config, { ...check, ...verdict });
  return verdict;
}

function recordCheck(
  context: Tester,
  integration: Integration,
  config: ConfigRow,
  { status, message, tools }: ConfigStatus & { tools?: ToolSpec[] | null },
): Promise<void> {
  return change(context, async ({ tx, audit }) => {
    // A verdict on an address or credential that has since been replaced says nothing about the new one.
    const current = await tx.integrationConfig.findUnique({ where: { id: config.id, revision: config.revision } });
    if (!current) return;
    const data = {
      checkStatus: status,
      checkMessage: message.replaceAll("\0", ""),
      tools: tools ? JSON.stringify(tools) : current.tools,
    };
    if (status === current.checkStatus && data.checkMessage === current.checkMessage && data.tools === current.tools)
      return;
    await tx.integrationConfig.update({ where: { id: config.id }, data });
    const subject = { id: config.id, name: `${integration.name}/${config.name}` };
    audit({ action: "config.tested", subject, detail: { status } });
  });
}
