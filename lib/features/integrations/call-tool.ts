import { callHttpTool } from "@/lib/engine/connectors/call-http-tool";
import type { HttpToolSpec } from "@/lib/engine/connectors/openapi-tools";
import type { ToolSpec } from "@/lib/engine/connectors/types";
import type { ToolResult } from "@/lib/engine/runtime/types";
import type { ConfigRow } from "@/lib/platform/db/rows";
import { SYSTEM } from "@/lib/platform/operation/audit";
import type { Platform } from "@/lib/platform/platform";
import type { Integration } from "./connection";
import { connectionKey, OpenConnections } from "./open-connections";
import { checkConfig } from "./test-config";

export interface BoundTool {
  integration: Integration;
  config: ConfigRow;
  spec: ToolSpec;
}

export async function callTool(
  platform: Platform,
  { integration, config, spec }: BoundTool,
  input: Record<string, unknown>,
  signal: AbortSignal,
): Promise<ToolResult> {
  const open = platform.service(OpenConnections);
  const { credentialRejected, ...result } = await (integration.type === "mcp"
    ? open.sessions.call(connectionKey(config), open.toMcpServer(config), spec.name, input, signal)
    : callHttpTool(spec as HttpToolSpec, input, open.toApi(config), signal));
  if (!credentialRejected) return result;
  // One resource may answer 401 for reasons of its own, so only a failed test condemns the credential for everyone.
  const { status, message } = await checkConfig({ platform, actor: SYSTEM }, integration, config);
  if (status !== "signed_out") return result;
  return {
    output: `${message} The tool did not run. Someone who manages ${integration.name}/${config.name} must reconnect it; then the call can be made again.`,
    isError: true,
    reconnect: { integration: integration.name, config: config.name },
  };
}
