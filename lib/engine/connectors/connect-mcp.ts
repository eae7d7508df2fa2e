import { connectOverHttp, type McpClient } from "./mcp-client";
import { startMcpProgram } from "./mcp-program";
import type { Connection, Program } from "./types";

export type McpServer = Connection | Program;

export function connectMcp(server: McpServer): Promise<McpClient> {
  return "command" in server ? startMcpProgram(server) : connectOverHttp(server);
}
