// An MCP server over stdio. Its tool tells how it was started, or with the ID "fatal" dies after a note in a file.
import { appendFileSync } from "node:fs";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

serveStdio(() => {
  const server = new McpServer({ name: "orders", version: "1.0.0" });
  server.registerTool("lookup_order", { inputSchema: z.object({ id: z.string() }) }, ({ id }) => {
    if (id === "fatal") {
      appendFileSync(process.env.CALL_LOG, "called\n");
      console.error(`Out of memory with ${process.env.API_KEY}`);
      process.exit(1);
    }
    const text = JSON.stringify({ pid: process.pid, args: process.argv.slice(2), env: process.env });
    return { content: [{ type: "text", text }] };
  });
  return server;
});
