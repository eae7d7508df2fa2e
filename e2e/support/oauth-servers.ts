import { generateKeyPairSync } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";
import { listenOnLoopback } from "./crm-server";
import { createMcpEndpoint } from "./mcp-server";

/** The secret has characters that HTTP Basic must escape. */
export const OAUTH_CLIENT = { clientId: "given", clientSecret: "s3cret+with%odd:chars" };

const CONSENT_PAGE = `<!doctype html><title>Example ID</title><link rel="icon" href="data:,">
<form method="post"><button>Allow</button><button name="deny" value="yes">Deny</button></form>`;

const key = generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" });

/**
 * A real authorization server, which rotates refresh tokens and revokes the grant when one is used twice, and a server
 * that takes its tokens: MCP at /mcp, and elsewhere an API that echoes the token.
 */
export async function startOAuthServers(
  studioUrl: string,
  revision: Parameters<typeof createMcpEndpoint>[0] = "2026-07-28",
) {
  const state = {
    /** Every access and refresh token so far. */
    issued: [] as string[],
    revoked: new Set<string>(),
    /** The grant type of each token request that was answered. */
    grants: [] as string[],
    /** Holds up a token request, or gives the status to fail it with. */
    onTokenRequest: async (): Promise<number | undefined> => undefined,
    /** Replaces fields of the authorization server's metadata. */
    metadata: {},
    refusals: 0,
  };
  const mcp = createMcpEndpoint(revision);
  const resourceServer = await listenOnLoopback(async (request, response) => {
    // Not a well-known path, so only the 401's header leads here.
    if (request.url === "/about") {
      const metadata = { resource: mcpUrl, authorization_servers: [issuer.url], scopes_supported: ["orders"] };
      return void response.end(JSON.stringify(metadata));
    }
    const value = request.headers.authorization?.replace("Bearer ", "") ?? "";
    const token = (await provider.AccessToken.find(value)) ?? (await provider.ClientCredentials.find(value));
    const isMcp = request.url === "/mcp";
    if (token?.scope !== "orders" || state.revoked.has(value) || (isMcp && token.aud !== mcpUrl)) {
      state.refusals++;
      const challenge = `Bearer resource_metadata="${resourceServer.url}/about"`;
      return void response.writeHead(401, { "www-authenticate": challenge }).end();
    }
    return isMcp ? mcp.handle(request, response) : void response.end(`Delivered. You sent Bearer ${value}`);
  });
  const mcpUrl = `${resourceServer.url}/mcp`;

  const issuer = await listenOnLoopback(async (request, response) => {
    if (request.url?.startsWith("/interaction/")) return consent(request, response);
    const failure = request.url === "/token" && (await state.onTokenRequest());
    return failure ? void response.writeHead(failure).end("Out of order") : provider.callback()(request, response);
  });
  const provider: Provider = new Provider(issuer.url, {
    clients: [
      {
        client_id: OAUTH_CLIENT.clientId,
        client_secret: OAUTH_CLIENT.clientSecret,
        redirect_uris: [`${studioUrl}/oauth/callback`],
        grant_types: ["authorization_code", "refresh_token", "client_credentials"],
      },
    ],
    jwks: { keys: [key] },
    cookies: { keys: ["a key for the provider's cookies"] },
    scopes: ["offline_access", "orders"],
    features: {
      devInteractions: { enabled: false },
      registration: { enabled: true },
      clientCredentials: { enabled: true },
      resourceIndicators: { getResourceServerInfo: () => ({ scope: "orders", accessTokenFormat: "opaque" }) },
    },
    rotateRefreshToken: true,
    ttl: { AccessToken: 600, ClientCredentials: 600, RefreshToken: 3600, Grant: 3600, Interaction: 600, Session: 600 },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub }) }),
  });
  provider.use(async (context, next) => {
    await next();
    if (context.path.startsWith("/.well-known/") && context.status === 200) Object.assign(context.body, state.metadata);
    if (context.path !== "/token") return;
    state.grants.push(context.oidc.params.grant_type);
    state.issued.push(...[context.body.access_token, context.body.refresh_token].filter(Boolean));
  });

  const grantIds: string[] = [];
  async function consent(request: IncomingMessage, response: ServerResponse) {
    if (request.method === "GET") return void response.setHeader("content-type", "text/html").end(CONSENT_PAGE);
    if (await text(request)) return provider.interactionFinished(request, response, { error: "access_denied" });
    const { params } = await provider.interactionDetails(request, response);
    const grant = new provider.Grant({ accountId: "someone", clientId: String(params.client_id) });
    grant.addOIDCScope("offline_access orders");
    grant.addResourceScope(mcpUrl, "orders");
    const grantId = await grant.save();
    grantIds.push(grantId);
    return provider.interactionFinished(request, response, { login: { accountId: "someone" }, consent: { grantId } });
  }

  const revokeAccessTokens = () => {
    state.revoked = new Set(state.issued);
  };
  return {
    state,
    mcp,
    mcpUrl,
    apiUrl: resourceServer.url,
    issuerUrl: issuer.url,
    revokeAccessTokens,
    /** As when the person withdraws their consent. */
    async endSignIns() {
      revokeAccessTokens();
      for (const id of grantIds) await (await provider.Grant.find(id))?.destroy();
    },
    async close() {
      await Promise.all([resourceServer.close(), issuer.close()]);
    },
  };
}

/** Does what a browser does at the authorization server, and gives the query that it is sent back with. */
export async function allow(authorizationUrl: string) {
  const cookies = new Map<string, string>();
  let url = new URL(authorizationUrl);
  while (url.pathname !== "/oauth/callback") {
    const method = url.pathname.startsWith("/interaction/") ? "POST" : "GET";
    const response = await fetch(url, {
      method,
      redirect: "manual",
      headers: { cookie: [...cookies.values()].join("; ") },
    });
    for (const cookie of response.headers.getSetCookie())
      cookies.set(cookie.replace(/=.*/, ""), cookie.replace(/;.*/, ""));
    const location = response.headers.get("location");
    if (!location) throw new Error(`The authorization server answered: ${await response.text()}`);
    url = new URL(location, url);
  }
  return { state: "", ...Object.fromEntries(url.searchParams) };
}
