import {
  Client,
  InsufficientScopeError,
  SdkHttpError,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";
import { authorizedFetch } from "./access-tokens";
import { baseRequest } from "./build-http-request";
import { authHeaders, describeFailure } from "./credentials";
import { CONNECT_SECONDS, limitBody, MAX_RESPONSE_BYTES, withDeadline } from "./limits";
import type { Auth, Connection } from "./types";

const GOODBYE_SECONDS = 2;
export const CLIENT_INFO = { name: "skillyard", version: "0.1.0" };

export interface McpClient {
  client: Client;
  /** Servers on the stateless protocol revision have none. */
  hasSession: boolean;
  /** Why the client closed by itself: a response passed the size limit, or its program ended. */
  readonly fault: Error | undefined;
  /** Never throws. */
  close(): Promise<void>;
}

/** Connects over streamable HTTP, on the newest protocol revision that the server speaks. */
export async function connectOverHttp(connection: Connection): Promise<McpClient> {
  const client = new Client(CLIENT_INFO, { versionNegotiation: { mode: "auto" } });
  let overflow: Error | undefined;
  // The SDK keeps waiting for a call whose event stream broke, so closing is the only way to end it.
  const onOverflow = (error: Error) => {
    overflow = error;
    void client.close();
  };
  const fetch = authorizedFetch(connection);
  const transport = new StreamableHTTPClientTransport(baseRequest(connection).url, {
    requestInit: { headers: authHeaders(connection.auth) },
    fetch: async (url, init) => limitBody(await fetch(url, init), MAX_RESPONSE_BYTES, onOverflow),
  });
  try {
    await withDeadline(CONNECT_SECONDS, (signal) => client.connect(transport, { signal }));
  } catch (error) {
    await transport.close();
    throw overflow ?? error;
  }
  return {
    client,
    hasSession: transport.sessionId !== undefined,
    get fault() {
      return overflow;
    },
    async close() {
      // Ending the session is a courtesy: a server that is gone or slow must not keep the client open.
      await Promise.allSettled([withDeadline(GOODBYE_SECONDS, () => transport.terminateSession())]);
      await client.close();
    },
  };
}

export function httpStatusOf(error: unknown): number | undefined {
  if (error instanceof InsufficientScopeError) return 403;
  return error instanceof SdkHttpError ? error.status : undefined;
}

export function describeMcpFailure(error: unknown, auth: Auth): string {
  const status = httpStatusOf(error);
  // The SDK names the stage of its handshake, which tells a person nothing.
  const cause = describeFailure(error, auth).replace(/^Version negotiation probe failed: (.)/, (_, first) =>
    first.toUpperCase(),
  );
  return status === undefined ? cause : `The MCP server answered HTTP ${status}. ${cause}`;
}
