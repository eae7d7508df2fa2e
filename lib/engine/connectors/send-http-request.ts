import { STATUS_CODES } from "node:http";
import { authorizedFetch } from "./access-tokens";
import type { HttpRequest } from "./build-http-request";
import { withoutSecrets } from "./credentials";
import { limitBody, MAX_RESPONSE_BYTES } from "./limits";
import type { Connection } from "./types";

const TEXT_TYPES = /^text\/|[/+-](json|jsonl|ndjson|xml|yaml|javascript|urlencoded)$/;

export interface HttpAnswer {
  status: number;
  /** Such as `HTTP 404 Not Found`. */
  statusLine: string;
  /** The body without secrets, or a description of it when it is not text. */
  text: string;
  /** The other origin that answered after a redirect. It never saw the credential. */
  redirectedTo: string | null;
}

export async function sendHttpRequest(
  { url, ...init }: HttpRequest,
  connection: Connection,
  signal: AbortSignal,
): Promise<HttpAnswer> {
  const response = await authorizedFetch(connection)(url, { ...init, signal });
  const bytes = await limitBody(response, MAX_RESPONSE_BYTES).arrayBuffer();
  const mediaType = response.headers.get("content-type")?.split(";")[0]?.trim().toLowerCase() || "text/plain";
  const text =
    bytes.byteLength === 0 || TEXT_TYPES.test(mediaType)
      ? new TextDecoder().decode(bytes)
      : `[${bytes.byteLength} bytes of ${mediaType}, not shown because it is not text]`;
  const origin = URL.parse(response.url)?.origin ?? url.origin;
  return {
    status: response.status,
    statusLine: `HTTP ${response.status} ${STATUS_CODES[response.status] ?? ""}`.trim(),
    text: withoutSecrets(text, connection.auth),
    redirectedTo: origin === url.origin ? null : withoutSecrets(origin, connection.auth),
  };
}
