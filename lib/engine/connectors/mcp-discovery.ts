import type { JSONSchema7 } from "@ai-sdk/provider";
import type { Tool } from "@modelcontextprotocol/client";
import { refusalIn } from "./access-tokens";
import { connectMcp, type McpServer } from "./connect-mcp";
import { withoutSecrets } from "./credentials";
import { CALL_SECONDS, withDeadline } from "./limits";
import { describeMcpFailure, httpStatusOf, type McpClient } from "./mcp-client";
import type { ConnectionCheck, ToolSpec } from "./types";

/** Connects and lists every tool; `tools` is null when that failed. Never throws. */
export async function discoverMcpTools(connection: McpServer): Promise<ConnectionCheck & { tools: ToolSpec[] | null }> {
  const { auth } = connection;
  let mcp: McpClient | undefined;
  try {
    mcp = await connectMcp(connection);
    const { client } = mcp;
    // Without a cursor, the SDK walks all the pages.
    const { tools } = await withDeadline(CALL_SECONDS, (signal) => client.listTools(undefined, { signal }));
    const server = withoutSecrets(client.getServerVersion()?.name ?? "the MCP server", auth);
    const message = `Connected to ${server}, which offers ${tools.length} ${tools.length === 1 ? "tool" : "tools"}.`;
    return { status: "ok", message, tools: tools.map((tool) => toToolSpec(tool, connection)) };
  } catch (error) {
    const refusal = refusalIn(error);
    if (refusal) return { status: "rejected", message: refusal.message, tools: null };
    const status = httpStatusOf(error);
    if (status === 401 || status === 403) {
      const verdict = auth.type === "none" ? "A credential is needed" : "The credential was rejected";
      return { status: "rejected", message: `${verdict}: the MCP server answered HTTP ${status}.`, tools: null };
    }
    const message = describeMcpFailure(mcp?.fault ?? error, auth).replace(/(?<![.?!…])$/, ".");
    return { status: "unreachable", message, tools: null };
  } finally {
    await mcp?.close();
  }
}

function toToolSpec(tool: Tool, { auth }: McpServer): ToolSpec {
  return {
    name: tool.name,
    description: withoutSecrets(tool.description ?? tool.title ?? "", auth),
    inputSchema: tool.inputSchema as JSONSchema7,
    readOnly: tool.annotations?.readOnlyHint === true,
  };
}
