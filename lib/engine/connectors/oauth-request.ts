import { type FetchLike, OAuthError } from "@modelcontextprotocol/client";
import { TokenRefused } from "./access-tokens";
import { describeFailure } from "./credentials";
import { limitBody, MEGABYTE, withDeadline } from "./limits";

export const OAUTH_SECONDS = 30;

/** The SDK also says `server_error` for an answer that is not OAuth at all, such as a proxy's. */
const PASSING_ERRORS = new Set(["server_error", "temporarily_unavailable", "too_many_requests", "slow_down"]);

export interface OAuthClient {
  id: string;
  secret?: string;
  method: "client_secret_basic" | "client_secret_post" | "none";
}

/** The client as the SDK's token requests take it. RFC 6749 (2.3.1) escapes both halves of HTTP Basic, and the SDK does not. */
export function clientInformation({ id, secret, method }: OAuthClient) {
  const written = (text: string) => (method === "client_secret_basic" ? encodeURIComponent(text) : text);
  return { client_id: written(id), client_secret: secret && written(secret), token_endpoint_auth_method: method };
}

export function secretsOfClient(client: OAuthClient): string[] {
  const { client_id, client_secret } = clientInformation(client);
  return client.secret ? [client.secret, `${client_id}:${client_secret}`] : [];
}

/** Runs one of the SDK's OAuth functions within limits. What it throws begins with `failure` and holds none of `secrets`. */
export async function oauthRequest<Result>(
  { fetch, failure, secrets }: { fetch: typeof globalThis.fetch; failure: string; secrets: string[] },
  work: (fetchFn: FetchLike) => Promise<Result>,
): Promise<Result> {
  try {
    return await withDeadline(OAUTH_SECONDS, (signal) =>
      work(async (url, init) => limitBody(await fetch(url, { ...init, signal }), MEGABYTE)),
    );
  } catch (error) {
    const refused = error instanceof OAuthError && !PASSING_ERRORS.has(error.code);
    const cause = refused ? `The authorization server answered ${describeRefusal(error.code, error.message)}` : error;
    const message = `${failure} ${describeFailure(cause, { type: "unsent", secrets })}`.replace(/(?<![.?!…])$/, ".");
    throw refused ? new TokenRefused(message) : new Error(message);
  }
}

export function describeRefusal(code: string, description = code): string {
  return description === code ? code : `${code} (${description})`;
}
