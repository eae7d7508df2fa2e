import {
  exchangeAuthorization,
  OAuthError,
  type OAuthTokens,
  refreshAuthorization,
  validateAuthorizationResponseIssuer,
} from "@modelcontextprotocol/client";
import { type AccessToken, accessToken, TokenRefused } from "./access-tokens";
import type { Authority, SignInRequest } from "./oauth-begin";
import { clientInformation, oauthRequest, secretsOfClient } from "./oauth-request";

/** A person's sign-in to an MCP server. Plain JSON, to be stored sealed. */
export interface SignIn {
  authority: Authority;
  access: AccessToken;
  refreshToken?: string;
}

/** The query that the authorization server sends the person back with. */
interface Answer {
  code?: string;
  iss?: string;
  error?: string;
  errorDescription?: string;
}

export function finishSignIn(
  { authority, codeVerifier, redirectUri }: SignInRequest,
  { code = "", iss, error, errorDescription }: Answer,
  fetch: typeof globalThis.fetch,
): Promise<SignIn> {
  const { metadata, client, resource } = authority;
  const secrets = [...secretsOfClient(client), code, codeVerifier];
  return oauthRequest({ fetch, secrets, failure: "The sign-in did not succeed." }, async (fetchFn) => {
    // First, since not even an error is to be believed from another issuer.
    validateAuthorizationResponseIssuer({
      iss,
      expectedIssuer: metadata.issuer,
      issParameterSupported: metadata.authorization_response_iss_parameter_supported === true,
    });
    if (error) throw new OAuthError(error, errorDescription ?? error);
    if (!code) throw new Error("The authorization server sent no code.");
    const tokens = await exchangeAuthorization(metadata.issuer, {
      ...{ metadata, resource, iss, codeVerifier, redirectUri, fetchFn },
      clientInformation: clientInformation(client),
      authorizationCode: code,
    });
    return signInWith(authority, tokens);
  });
}

export async function refreshSignIn(signIn: SignIn, fetch: typeof globalThis.fetch): Promise<SignIn> {
  const { authority, refreshToken } = signIn;
  const { metadata, client, resource } = authority;
  if (!refreshToken) throw new TokenRefused("The token has run out, and the server gave no way to refresh it.");
  const failure = "The token could not be refreshed.";
  return oauthRequest({ fetch, secrets: secretsOfSignIn(signIn), failure }, async (fetchFn) => {
    const options = { metadata, resource, refreshToken, fetchFn, clientInformation: clientInformation(client) };
    return signInWith(authority, await refreshAuthorization(metadata.issuer, options));
  });
}

export function secretsOfSignIn({ authority, access, refreshToken = "" }: SignIn): string[] {
  return [...secretsOfClient(authority.client), access.value, refreshToken];
}

function signInWith(authority: Authority, tokens: OAuthTokens): SignIn {
  return { authority, access: accessToken(tokens.access_token, tokens.expires_in), refreshToken: tokens.refresh_token };
}
