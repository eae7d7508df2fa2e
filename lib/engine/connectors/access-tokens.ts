import type { Connection } from "./types";

const EARLY_MS = 60_000;
const REMEMBERED_SECRETS = 30;

export interface AccessToken {
  value: string;
  /** Both are null when the server names no lifetime. The token then serves until a 401. */
  renewAt: number | null;
  expiresAt: number | null;
}

/** Asking again will not help: the client or the grant is no longer accepted. */
export class TokenRefused extends Error {}

/** The MCP client wraps what its `fetch` throws. */
export function refusalIn(error: unknown): TokenRefused | undefined {
  if (error instanceof TokenRefused) return error;
  return error instanceof Error ? refusalIn(error.cause) : undefined;
}

/** Gives a credential's current OAuth token. */
export abstract class TokenSource {
  /** Recent tokens too, since a slow answer may echo one that has been replaced. */
  readonly secrets = new Set<string>();

  /** `rejected` is a token that has just met a 401. */
  abstract token(rejected?: string): Promise<string>;

  protected remember(...secrets: (string | undefined)[]): void {
    for (const secret of secrets) {
      if (!secret) continue;
      this.secrets.delete(secret);
      this.secrets.add(secret);
    }
    for (const oldest of [...this.secrets].slice(0, -REMEMBERED_SECRETS)) this.secrets.delete(oldest);
  }
}

export function accessToken(value: string, lifetimeSeconds: number | undefined): AccessToken {
  // Checked here because the platform's own complaint quotes the value.
  if (!/^[ -~]+$/.test(value)) throw new Error("The token is not text that an HTTP header can carry.");
  if (!lifetimeSeconds) return { value, renewAt: null, expiresAt: null };
  const lifetime = lifetimeSeconds * 1000;
  const expiresAt = Date.now() + lifetime;
  return { value, renewAt: expiresAt - Math.min(EARLY_MS, lifetime / 2), expiresAt };
}

/** Gives `held` until it is due. A renewal that fails early costs nothing, as `held` still works. */
export async function heldOrRenewed(
  held: AccessToken | undefined,
  rejected: string | undefined,
  renew: () => Promise<AccessToken>,
): Promise<string> {
  const usable = held?.value === rejected ? undefined : held;
  if (usable && isAhead(usable.renewAt)) return usable.value;
  try {
    return (await renew()).value;
  } catch (error) {
    if (usable && isAhead(usable.expiresAt)) return usable.value;
    throw error;
  }
}

function isAhead(time: number | null): boolean {
  return time === null || time > Date.now();
}

/** The connection's `fetch`, with its OAuth token if it has one. A 401 means that nothing ran, so it is tried once more. */
export function authorizedFetch({ auth, fetch }: Connection): typeof globalThis.fetch {
  if (auth.type !== "oauth") return fetch;
  return async (url, init) => {
    const send = (token: string) => {
      const headers = new Headers(init?.headers);
      headers.set("authorization", `Bearer ${token}`);
      return fetch(url, { ...init, headers });
    };
    const token = await auth.source.token();
    const response = await send(token);
    // After a redirect, the first request may well have run.
    if (response.status !== 401 || response.redirected) return response;
    await response.body?.cancel();
    return send(await auth.source.token(token));
  };
}
