import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";
import { createMcpHandler, McpServer, WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/server";
import { z } from "zod";
import { listenOnLoopback } from "./crm-server";

type Revision = "2026-07-28" | "2025-11-25";

/** The SDK's own server, speaking one protocol revision only. The older one has sessions. */
export function createMcpEndpoint(revision: Revision) {
  const seen = { revisions: new Set<string | null>(), sessions: 0, calls: 0, cancelled: 0 };
  function createServer() {
    const server = new McpServer({ name: "orders", version: "1.0.0" });
    const tool = { inputSchema: z.object({ id: z.string().optional() }), annotations: { readOnlyHint: true } };
    server.registerTool("lookup_order", tool, async ({ id }, { http, mcpReq }) => {
      seen.calls++;
      seen.revisions.add(http?.req?.headers.get("mcp-protocol-version") ?? null);
      if (id === "endless") {
        await new Promise((resolve) => mcpReq.signal.addEventListener("abort", resolve));
        seen.cancelled++;
      }
      return { content: [{ type: "text", text: `Delivered. You sent ${http?.req?.headers.get("authorization")}` }] };
    });
    return server;
  }

  const sessions = new Map<string, WebStandardStreamableHTTPServerTransport>();
  async function withSessions(request: Request): Promise<Response> {
    const id = request.headers.get("mcp-session-id");
    if (id) return sessions.get(id)?.handleRequest(request) ?? new Response("Session not found", { status: 404 });
    const transport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized(id) {
        seen.sessions++;
        sessions.set(id, transport);
      },
    });
    await createServer().connect(transport);
    return transport.handleRequest(request);
  }

  const answer = revision === "2025-11-25" ? withSessions : createMcpHandler(createServer, { legacy: "reject" }).fetch;
  return {
    seen,
    /** Loses all that a new process would. */
    async restart() {
      for (const transport of sessions.values()) await transport.close();
      sessions.clear();
    },
    async handle(request: IncomingMessage, response: ServerResponse) {
      const gone = new AbortController();
      response.on("close", () => gone.abort());
      const { method, headers, url } = request;
      const body = method === "POST" ? new Uint8Array(await buffer(request)) : null;
      const init = { method, headers: headers as Record<string, string>, body, signal: gone.signal };
      const answered = await answer(new Request(`http://${headers.host}${url}`, init));
      response.writeHead(answered.status, Object.fromEntries(answered.headers)).flushHeaders();
      await answered.body?.pipeTo(new WritableStream({ write: (chunk) => void response.write(chunk) }));
      response.end();
    },
  };
}

export async function startMcpServer(revision: Revision) {
  const endpoint = createMcpEndpoint(revision);
  return { ...endpoint, ...(await listenOnLoopback(endpoint.handle)) };
}
