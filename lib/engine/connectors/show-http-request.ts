import { baseRequest, type HttpRequest } from "./build-http-request";
import { withoutSecrets } from "./credentials";
import type { Connection } from "./types";

const BODY_SHOWN = 8000;

/** For the trace. A config can be used without being readable, so all that comes from it is masked. */
export function showHttpRequest({ url, method, headers, body = "" }: HttpRequest, connection: Connection): string {
  const base = baseRequest(connection);
  const path = url.pathname.slice(base.url.pathname.replace(/\/$/, "").length);
  const query = url.search.slice(base.url.search.length).replace(/^&/, "?");
  const lines = [...headers].map(
    ([name, value]) => `${name}: ${name !== "accept" && base.headers.has(name) ? "[redacted]" : value}`,
  );
  if (connection.auth.type === "oauth") lines.push("authorization: [redacted]");
  const text = withoutSecrets(
    [`${method} {config}${path}${query}`, ...lines, "", body].join("\n").trim(),
    connection.auth,
  );
  return text.length > BODY_SHOWN ? `${text.slice(0, BODY_SHOWN)}… (${text.length} characters in all)` : text;
}
