import { fetchToken, type OAuthClientProvider } from "@modelcontextprotocol/client";
import { type AccessToken, accessToken, heldOrRenewed, TokenSource } from "./access-tokens";
import { clientInformation, type OAuthClient, oauthRequest, secretsOfClient } from "./oauth-request";

interface Grant {
  tokenUrl: string;
  client: OAuthClient;
  scope?: string;
  /** The address of an MCP server. Plain APIs get none, as some token endpoints refuse it. */
  resource?: string;
  fetch: typeof fetch;
}

/** OAuth's client credentials grant. The token stays in memory, since another can always be had. */
export class ClientCredentials extends TokenSource {
  #held?: AccessToken;
  #fetching?: Promise<AccessToken>;

  constructor(private readonly grant: Grant) {
    super();
  }

  token(rejected?: string): Promise<string> {
    return heldOrRenewed(this.#held, rejected, () => {
      this.#fetching ??= this.#fetch().finally(() => {
        this.#fetching = undefined;
      });
      return this.#fetching;
    });
  }

  async #fetch(): Promise<AccessToken> {
    const { tokenUrl, client, scope, resource, fetch } = this.grant;
    const secrets = secretsOfClient(client);
    // All that `fetchToken` reads of a provider and of a server's metadata.
    const provider = {
      clientMetadata: { redirect_uris: [] },
      clientInformation: () => clientInformation(client),
      prepareTokenRequest: () => new URLSearchParams({ grant_type: "client_credentials", ...(scope && { scope }) }),
    } satisfies Partial<OAuthClientProvider> as unknown as OAuthClientProvider;
    const metadata = {
      issuer: tokenUrl,
      token_endpoint: tokenUrl,
      authorization_endpoint: "",
      response_types_supported: [],
    };
    this.#held = await oauthRequest({ fetch, secrets, failure: "No access token was obtained." }, async (fetchFn) => {
      const tokens = await fetchToken(provider, tokenUrl, { metadata, resource, fetchFn });
      return accessToken(tokens.access_token, tokens.expires_in);
    });
    this.remember(...secrets, this.#held.value);
    return this.#held;
  }
}
