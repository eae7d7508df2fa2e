import { describeError } from "../describe-error";
import { redact } from "../redact";
import type { Auth } from "./types";

const MAX_FAILURE_LENGTH = 2000;

/** The header that carries a credential, if there is one. `authorizedFetch` adds an OAuth token. */
export function authHeaders(auth: Auth): Headers {
  if (auth.type === "none" || auth.type === "oauth" || auth.type === "unsent") return new Headers();
  const name = auth.type === "header" ? auth.name : "authorization";
  const value = headerValue(auth).trim();
  // Checked here because the platform's own complaint quotes the value.
  if (/[^\t\x20-\x7e]/.test(value)) {
    throw new Error("The credential holds a line break or another character that an HTTP header cannot carry.");
  }
  return new Headers([[name, value]]);
}

export function withoutSecrets(text: string, auth: Auth): string {
  return redact(text, secretsOf(auth));
}

export function describeFailure(error: unknown, auth: Auth): string {
  // Cut only after redaction, or half a secret could stay behind.
  const line = withoutSecrets(describeError(error), auth);
  return line.length > MAX_FAILURE_LENGTH ? `${line.slice(0, MAX_FAILURE_LENGTH)}…` : line;
}

function headerValue(auth: Extract<Auth, { type: "bearer" | "header" | "basic" }>): string {
  if (auth.type === "header") return auth.value;
  if (auth.type === "bearer") return `Bearer ${auth.token.trim()}`;
  return `Basic ${Buffer.from(`${auth.username}:${auth.password}`).toString("base64")}`;
}

function secretsOf(auth: Auth): string[] {
  switch (auth.type) {
    case "none":
      return [];
    case "oauth":
      return [...auth.source.secrets];
    case "unsent":
      // An error is put on one line before it is searched.
      return auth.secrets.flatMap((secret) => [secret, secret.replace(/\s+/g, " ").trim()]);
    case "bearer":
      return [auth.token.trim()];
    case "header":
      // A server may echo `Token abc` without its scheme.
      return [auth.value.trim(), auth.value.trim().replace(/^[A-Za-z-]+ +/, "")];
    case "basic":
      // Some APIs take their key as the user name, with no password.
      return [`${auth.username}:${auth.password}`, auth.password || auth.username];
  }
}
