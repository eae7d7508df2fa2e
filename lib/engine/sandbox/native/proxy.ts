import http from "node:http";
import type { Server, Socket } from "node:net";
import { type Duplex, pipeline } from "node:stream";
import { describeError } from "../../describe-error";
import type { ScriptAccess } from "../types";

const PORT = 3128;
const MOST_CONNECTIONS = 64;
const MOST_NAMED = 10;

export const PROXY_VARIABLES = Object.fromEntries(
  ["http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY"].map((name) => [name, `http://127.0.0.1:${PORT}`]),
);

/** Node runs this in the sandbox before the script. It opens a port on the loopback there, and hands it to the server. */
export const HAND_OVER_PORT = `
  const server = net.createServer().listen(${PORT}, "127.0.0.1", () => process.send("port", server, () => process.exit()));`;

/** An HTTP proxy whose only way out is `connect`. */
export function serveProxy(listener: Server, connect: NonNullable<ScriptAccess["connect"]>) {
  const problems = new Set<string>();
  const open = new Set<Duplex>();
  let opening = 0;

  async function reach(url: URL, client: Duplex): Promise<Duplex> {
    opening++;
    try {
      if (open.size + opening > MOST_CONNECTIONS)
        throw new Error(`It has ${MOST_CONNECTIONS} connections open already.`);
      const upstream = await connect(url.hostname.replace(/^\[|\]$/g, ""), Number(url.port || 80));
      open.add(upstream.on("close", () => open.delete(upstream)).on("error", () => client.destroy()));
      if (client.destroyed) upstream.destroy();
      return upstream;
    } catch (error) {
      const problem = `The script could not connect to ${url.host.slice(0, 260)}. ${describeError(error)}`;
      if (problems.size < MOST_NAMED) problems.add(problem);
      throw error;
    } finally {
      opening--;
    }
  }

  const proxy = http.createServer(async (request, response) => {
    try {
      const url = new URL(request.url ?? "");
      if (url.protocol !== "http:") throw new Error("Use CONNECT for anything but plain HTTP.");
      const upstream = await reach(url, request.socket);
      response.on("close", () => upstream.destroy());
      const headers = Object.entries(request.headers).filter(([name]) => !name.startsWith("proxy-"));
      const forwarded = http.request({
        createConnection: () => upstream as Socket,
        method: request.method,
        path: url.pathname + url.search,
        headers: { ...Object.fromEntries(headers), host: url.host, connection: "close" },
      });
      request.pipe(forwarded);
      const answer = await new Promise<http.IncomingMessage>((resolve, reject) => {
        forwarded.on("response", resolve).on("error", reject);
      });
      pipeline(answer, response.writeHead(answer.statusCode ?? 502, answer.rawHeaders), () => undefined);
    } catch (error) {
      response.writeHead(403, "Forbidden").end(describeError(error));
    }
  });
  proxy.on("connect", async (request, client, head) => {
    try {
      const upstream = await reach(new URL(`http://${request.url}`), client);
      client.write("HTTP/1.1 200 Connection established\r\n\r\n");
      upstream.write(head);
      pipeline(client, upstream, client, () => upstream.destroy());
    } catch {
      client.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    }
  });

  const clients = new Set<Socket>();
  listener.maxConnections = MOST_CONNECTIONS;
  listener.on("error", (error) => problems.add(`The script's network failed. ${describeError(error)}`));
  listener.on("connection", (client) => {
    clients.add(client.on("close", () => clients.delete(client)).on("error", () => client.destroy()));
    proxy.emit("connection", client);
  });
  return {
    problems,
    close() {
      listener.close();
      for (const stream of [...clients, ...open]) stream.destroy();
    },
  };
}
