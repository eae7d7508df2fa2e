import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export interface ScriptedReply {
  /** An array is streamed piece by piece. */
  text?: string | string[];
  /** A string as `input` is sent as it is, so it can be malformed. */
  toolCalls?: { name: string; input: unknown }[];
  reasoning?: string;
  status?: number;
  error?: string;
  /** Sent with an error, such as `retry-after`. */
  headers?: Record<string, string>;
  /** Streams the text, then waits until the client leaves. */
  hang?: boolean;
  /** Ends as if the token limit was reached. */
  truncated?: boolean;
  /** How many of the 100 input tokens came from a cache. The Anthropic server keeps a cache of its own. */
  cached?: number;
}

export type Script<Request> = (request: Request, index: number) => ScriptedReply | Promise<ScriptedReply>;

interface Dialect<Request> {
  /** Named groups join the request. */
  path: RegExp;
  unauthorized?(headers: IncomingHttpHeaders): boolean;
  /** Why the real service would answer 400. */
  objection(request: Request, headers: IncomingHttpHeaders): string | undefined;
  errorBody(message: string, status: number): unknown;
  /** Whole server-sent events. With `hang`, those that end the answer are left out. */
  events(reply: ScriptedReply, request: Request, index: number): Iterable<string>;
}

export const piecesOf = (reply: ScriptedReply) => [reply.text ?? []].flat();
export const argumentsOf = (input: unknown) => (typeof input === "string" ? input : JSON.stringify(input));
export const namedEvent = (type: string, fields = {}) =>
  `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`;

/** A model server on a free loopback port. */
export async function startScriptedServer<Request>(dialect: Dialect<Request>, script: Script<Request>) {
  const requests: Request[] = [];
  const headers: IncomingHttpHeaders[] = [];
  const server = createServer(async (incoming, response) => {
    const refuse = (status: number, message: string, headers = {}) =>
      void response
        .writeHead(status, { "content-type": "application/json", ...headers })
        .end(JSON.stringify(dialect.errorBody(message, status)));
    try {
      const route = incoming.url?.startsWith("/v1/") && dialect.path.exec(incoming.url.slice("/v1".length));
      if (!route) return refuse(404, `There is nothing at ${incoming.url}.`);
      if (dialect.unauthorized?.(incoming.headers)) return refuse(401, "The request has no API key.");
      const request: Request = { ...JSON.parse(await text(incoming)), ...route.groups };
      const index = requests.push(request) - 1;
      headers.push(incoming.headers);
      const objection = dialect.objection(request, incoming.headers);
      if (objection) return refuse(400, objection);
      const reply = await script(request, index);
      if (reply.error || (reply.status ?? 200) >= 400)
        return refuse(reply.status ?? 500, reply.error ?? "Scripted error.", reply.headers);
      response.writeHead(200, { "content-type": "text/event-stream" });
      for (const event of dialect.events(reply, request, index)) response.write(event);
      if (!reply.hang) response.end();
    } catch (error) {
      if (response.headersSent) response.destroy();
      else refuse(500, `The script failed: ${error}`);
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    headers,
    async close() {
      if (!server.listening) return;
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
