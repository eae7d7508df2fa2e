import {
  type AuthorizationServerMetadata,
  assertSecureTokenEndpoint,
  checkResourceAllowed,
  discoverOAuthServerInfo,
  extractWWWAuthenticateParams,
  type FetchLike,
  registerClient,
  resolveClientMetadata,
  selectClientAuthMethod,
  startAuthorization,
} from "@modelcontextprotocol/client";
import { type OAuthClient, oauthRequest } from "./oauth-request";

/** Who issues a config's tokens, to whom and for what. Plain JSON, with secrets in it. */
export interface Authority {
  metadata: AuthorizationServerMetadata;
  client: OAuthClient;
  resource: string;
}

/** What must be kept until the person comes back. */
export interface SignInRequest {
  authority: Authority;
  codeVerifier: string;
  redirectUri: string;
}

interface Beginning {
  url: string;
  fetch: typeof fetch;
  /** Without one, Skillyard registers itself. */
  client?: { client_id: string; client_secret?: string };
  scope?: string;
  redirectUri: string;
  state: string;
}

/** Finds an MCP server's authorization server, and makes the address at which a person signs in there. */
export function beginSignIn({ url, fetch, redirectUri, state, ...given }: Beginning) {
  return oauthRequest({ fetch, secrets: [], failure: "The sign-in could not begin." }, async (fetchFn) => {
    const { metadata, resource, suggestedScope } = await discover(url, fetchFn);
    const scope = withOfflineAccess(given.scope ?? suggestedScope, metadata);
    const clientInformation = given.client ?? (await register(metadata, redirectUri, scope, fetchFn));
    const { authorizationUrl, codeVerifier } = await startAuthorization(metadata.issuer, {
      metadata,
      clientInformation,
      redirectUrl: redirectUri,
      scope,
      state,
      resource,
    });
    // A browser is sent there.
    if (!/^https?:$/.test(authorizationUrl.protocol))
      throw new Error("Its page is not an http:// or https:// address.");
    const method = selectClientAuthMethod(clientInformation, metadata.token_endpoint_auth_methods_supported ?? []);
    const client = { id: clientInformation.client_id, secret: clientInformation.client_secret, method };
    const request: SignInRequest = { authority: { metadata, client, resource }, codeVerifier, redirectUri };
    return { authorizationUrl: authorizationUrl.href, request };
  });
}

async function discover(url: string, fetchFn: FetchLike) {
  // The refusal of a request without a token may say where the metadata is, and which scope to ask for.
  const refusal = await fetchFn(url, {
    method: "POST",
    headers: { "content-type": "application/json", accept: "application/json, text/event-stream" },
    body: JSON.stringify({ jsonrpc: "2.0", id: 0, method: "ping" }),
  });
  await refusal.body?.cancel();
  const { resourceMetadataUrl, scope } = extractWWWAuthenticateParams(refusal);
  const found = await discoverOAuthServerInfo(url, { resourceMetadataUrl, fetchFn });
  const metadata = found.authorizationServerMetadata;
  if (!metadata) throw new Error("The server publishes no OAuth metadata. Check the address, or use a token.");
  assertSecureTokenEndpoint(metadata.token_endpoint);
  const resource = found.resourceMetadata?.resource ?? url.replace(/[?#].*/s, "");
  // Otherwise a server could have a token that is meant for another sent to itself.
  if (!checkResourceAllowed({ requestedResource: url, configuredResource: resource })) {
    throw new Error(`The server asks for a token for ${resource}, which is not its own address.`);
  }
  return { metadata, resource, suggestedScope: scope ?? found.resourceMetadata?.scopes_supported?.join(" ") };
}

/** OpenID providers give a refresh token only for this scope. Alone, it would replace the server's default scope. */
function withOfflineAccess(scope: string | undefined, { scopes_supported }: AuthorizationServerMetadata) {
  if (!scope || !scopes_supported?.includes("offline_access")) return scope || undefined;
  return [...new Set([...scope.split(" "), "offline_access"])].join(" ");
}

function register(
  metadata: AuthorizationServerMetadata,
  redirectUrl: string,
  scope: string | undefined,
  fetchFn: FetchLike,
) {
  if (!metadata.registration_endpoint) {
    throw new Error(
      `${metadata.issuer} does not register clients by itself. Register one there with the redirect address ${redirectUrl}, and enter its client ID in the config.`,
    );
  }
  // A secret from registration may expire, and end the sign-in with it.
  const method = metadata.token_endpoint_auth_methods_supported?.find((method) => method === "none");
  const clientMetadata = resolveClientMetadata({
    redirectUrl,
    clientMetadata: {
      client_name: "Skillyard",
      redirect_uris: [redirectUrl],
      response_types: ["code"],
      token_endpoint_auth_method: method,
    },
  });
  return registerClient(metadata.issuer, { metadata, clientMetadata, scope, fetchFn });
}
