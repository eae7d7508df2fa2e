import type { CallToolRequest, CallToolResult } from "@modelcontextprotocol/client";
import { LRUCache } from "lru-cache";
import { refusalIn } from "./access-tokens";
import { connectMcp, type McpServer } from "./connect-mcp";
import { withoutSecrets } from "./credentials";
import { CALL_SECONDS, withDeadline } from "./limits";
import { describeMcpFailure, httpStatusOf, type McpClient } from "./mcp-client";
import { mcpOutput } from "./mcp-output";
import type { CallResult } from "./types";

const MAX_SESSIONS = 100;
const IDLE_MS = 10 * 60_000;

interface Session {
  ready: Promise<McpClient>;
  calls: number;
}

/** Connected MCP clients, kept between calls. A key must change whenever its connection does. */
export class McpSessions {
  private readonly current: LRUCache<string, Session>;
  /** Out of use for new calls, and closed once their last call has ended. */
  private readonly retired = new Set<Session>();
  private readonly closing = new Set<Promise<unknown>>();

  constructor(maxSessions = MAX_SESSIONS) {
    this.current = new LRUCache({
      max: maxSessions,
      ttl: IDLE_MS,
      ttlAutopurge: true,
      updateAgeOnGet: true,
      dispose: (session) => {
        this.retired.add(session);
        if (session.calls === 0) this.end(session);
      },
    });
  }

  /** Never throws: a failure is a result that the model can read. */
  async call(
    key: string,
    connection: McpServer,
    toolName: string,
    input: Record<string, unknown>,
    signal: AbortSignal,
  ): Promise<CallResult> {
    try {
      const request = { name: toolName, arguments: input };
      const result = await withDeadline(
        CALL_SECONDS,
        (deadline) => this.send(key, connection, request, deadline),
        signal,
      );
      const output = withoutSecrets(mcpOutput(result), connection.auth);
      return { output, isError: result.isError === true, credentialRejected: false };
    } catch (error) {
      const credentialRejected = httpStatusOf(error) === 401 || refusalIn(error) !== undefined;
      return { output: describeMcpFailure(error, connection.auth), isError: true, credentialRejected };
    }
  }

  /** Closes the sessions whose keys begin so, once their calls have ended. */
  retire(keyPrefix: string): void {
    for (const key of [...this.current.keys()]) if (key.startsWith(keyPrefix)) this.current.delete(key);
  }

  /** Ends calls in progress too. */
  async close(): Promise<void> {
    this.current.clear();
    for (const session of this.retired) this.end(session);
    await Promise.all(this.closing);
  }

  private async send(
    key: string,
    connection: McpServer,
    request: CallToolRequest["params"],
    signal: AbortSignal,
    isRetry = false,
  ): Promise<CallToolResult> {
    const session = this.sessionFor(key, connection);
    session.calls++;
    let mcp: McpClient | undefined;
    let wasClosed = false;
    try {
      mcp = await session.ready;
      // As when a program died between calls. Nothing can be sent to it, so nothing runs.
      wasClosed = !mcp.client.transport;
      return await mcp.client.callTool(request, { signal });
    } catch (error) {
      const isBroken = !mcp?.client.transport || httpStatusOf(error) !== undefined;
      if (isBroken && this.current.peek(key) === session) this.current.delete(key);
      const neverRan = wasClosed || (mcp?.hasSession && isDeadSession(error));
      if (isRetry || !neverRan) throw mcp?.fault ?? error;
    } finally {
      if (--session.calls === 0 && this.retired.has(session)) this.end(session);
    }
    return this.send(key, connection, request, signal, true);
  }

  private sessionFor(key: string, connection: McpServer): Session {
    const known = this.current.get(key);
    if (known) return known;
    const session = { ready: connectMcp(connection), calls: 0 };
    this.current.set(key, session);
    return session;
  }

  private end(session: Session): void {
    this.retired.delete(session);
    // A failure to connect has already been reported to the calls that waited for it.
    const closed = Promise.allSettled([session.ready.then((mcp) => mcp.close())]);
    this.closing.add(closed);
    void closed.then(() => this.closing.delete(closed));
  }
}

/**
 * The server turned the request away for its session, so the tool did not run. The specification
 * says 404; servers built on the SDK's examples say 400. Any other failure may have come after the tool ran.
 */
function isDeadSession(error: unknown): boolean {
  const status = httpStatusOf(error);
  return status === 404 || (status === 400 && /session|not initialized/i.test(String(error)));
}
