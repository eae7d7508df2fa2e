import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { Runner } from "@/lib/features/conversations/runner";
import { DraftPruner } from "@/lib/features/drafts/prune-draft-blobs";
import { clearUploads } from "@/lib/features/imports/scratch-folder";
import { prepareFirstStart } from "@/lib/features/people/first-start";
import { TracePruner } from "@/lib/features/runs/trace-pruner";
import { sampleToken } from "@/lib/features/sample/get-sample-token";
import { createHelpdeskHandler, HELPDESK_PATH } from "@/lib/features/sample/helpdesk/helpdesk-api";
import { Scripts } from "@/lib/features/scripts/scripts";
import { SkillVectors } from "@/lib/features/search/skill-vectors";
import { Catalog } from "@/lib/features/skills/catalog";
import { notFound } from "@/lib/platform/errors";
import { logError } from "@/lib/platform/log";
import { viewWorkspace } from "@/lib/platform/operation/context";
import { openPlatform, type Platform } from "@/lib/platform/platform";
import type { Settings } from "@/lib/platform/settings";
import { API_PREFIX, createApiHandler, toPublicError } from "./api-handler";
import { openStudio, type Studio } from "./open-studio";
import { setPagePolicy, setSecurityHeaders } from "./security-headers";

type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

export interface RunningServer {
  url: string;
  /** The one-time link, until the admin exists. */
  setupUrl: string | null;
  platform: Platform;
  close(): Promise<void>;
}

/** The composition root. The API is served here, in front of Next, whose route handlers would slow every turn. */
export async function startServer(
  settings: Settings,
  pages: "production" | "development" | "none",
): Promise<RunningServer> {
  let handle: Handler = async (_, response) =>
    sendJson(response, 503, { code: "STARTING", message: "Skillyard is starting." });
  // An upload's choices travel in its address, since the body is the file.
  const limits = { keepAliveTimeout: 65_000, requestTimeout: 3_600_000, maxHeaderSize: 1024 * 1024 };
  const server = createServer(limits, (request, response) => {
    setSecurityHeaders(response, settings);
    handle(request, response).catch((error) => sendError(response, error));
  });
  const localOrigin = await listen(server, settings);
  let platform: Platform | undefined;
  let studio: Studio | undefined;
  const close = async () => {
    server.close();
    await platform?.close();
    server.closeAllConnections();
    await studio?.close();
  };

  try {
    platform = await openPlatform(settings, localOrigin);
    await clearUploads(platform);
    const setupToken = await prepareFirstStart(platform);
    if (pages !== "none") studio = await openStudio(platform, server, pages === "development");
    handle = route(platform, studio, pages === "development");
    await startBackgroundWork(platform);
    const url = settings.publicOrigin ?? localOrigin;
    return { url, setupUrl: setupToken && `${url}/setup?token=${setupToken}`, platform, close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function listen(server: Server, { host, port }: Settings): Promise<string> {
  await once(server.listen(port, host), "listening").catch((error) => {
    throw error.code === "EADDRINUSE" ? new Error(`Port ${port} is in use. Set PORT to another one.`) : error;
  });
  const reachable = host === "0.0.0.0" || host === "::" ? "127.0.0.1" : isIPv6(host) ? `[${host}]` : host;
  return `http://${reachable}:${(server.address() as AddressInfo).port}`;
}

async function startBackgroundWork(platform: Platform): Promise<void> {
  platform.service(Runner);
  platform.service(Scripts).selfTestSoon();
  void platform.service(DraftPruner).prune();
  void platform.service(TracePruner).prune();
  const { revision } = await viewWorkspace(platform);
  await platform.service(SkillVectors).status({ revision });
  platform
    .service(Catalog)
    .prepare(revision)
    .catch((error) => logError("Indexing the catalog", error));
}

function route(platform: Platform, studio: Studio | undefined, dev: boolean): Handler {
  const api = createApiHandler(platform);
  const helpdesk = createHelpdeskHandler(sampleToken(platform.secrets));
  let document: Promise<object> | undefined;
  return async (request, response) => {
    const [path = "/"] = (request.url ?? "/").split("?", 1);
    if (path === "/api/health") {
      const { state } = await platform.service(SkillVectors).status(await viewWorkspace(platform));
      return sendJson(response, 200, { status: "ok", embeddings: state });
    }
    if (path === `${API_PREFIX}/openapi.json`) {
      document ??= import("./openapi-document").then(({ openApiDocument }) => openApiDocument());
      return sendJson(response, 200, await document);
    }
    if (path.startsWith(`${API_PREFIX}/`)) return api(request, response);
    if (path.startsWith(HELPDESK_PATH)) return helpdesk(request, response);
    if (!studio) throw notFound("This server has no pages.");
    setPagePolicy(request, response, dev);
    return studio.handle(request, response);
  };
}

function sendJson(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}

function sendError(response: ServerResponse, error: unknown): void {
  const { status, code, message } = toPublicError(error, "A request");
  if (response.headersSent) response.destroy();
  else sendJson(response, status, { code, message });
}
