import { authHeaders } from "./credentials";
import { type HttpParameter, type HttpToolSpec, PATH_PLACEHOLDER } from "./http-tool";
import { writeBody } from "./http-tool-body";
import { escapedPairs, joined, pathText } from "./http-tool-encoding";
import type { Connection } from "./types";

export interface HttpRequest {
  url: URL;
  method: string;
  headers: Headers;
  body?: string;
}

/** Writes a tool's input into a request, as data only. Throws a sentence when the input cannot be sent. */
export function buildHttpRequest(
  tool: HttpToolSpec,
  input: Record<string, unknown>,
  connection: Connection,
): HttpRequest {
  const values = new Map(Object.entries(input).filter(([, value]) => value !== undefined));
  checkKeys(tool, values);
  const { url, headers } = baseRequest(connection);
  const given = (place: HttpParameter["in"]) =>
    tool.parameters.filter((parameter) => parameter.in === place && (values.get(parameter.key) ?? null) !== null);
  /** What the config sets always stands. A required input has to be given all the same, so it is not refused. */
  const yieldsToConfig = ({ key, name }: HttpParameter, taken: string | undefined) => {
    if (taken === undefined) return false;
    if (sameName(name, taken) && tool.inputSchema.required?.includes(key)) return true;
    throw new Error(`${taken} is set by the config's credential or address; leave it out.`);
  };
  // The keys of an exploded object are names too, and the model chooses them.
  const pairsAfter = (own: string, place: "query" | "cookie", separator: string) => {
    const ownNames = namesIn(own.replaceAll(";", "&"));
    const added = given(place).flatMap((parameter) => {
      const written = escapedPairs(parameter.name, values.get(parameter.key), parameter);
      const taken = namesIn(written.join("&")).find((name) => ownNames.some((other) => sameName(name, other)));
      return yieldsToConfig(parameter, taken) ? [] : written;
    });
    return [own, ...added].filter(Boolean).join(separator);
  };

  const segments = new Map(given("path").map((one) => [one.name, pathText(one.name, values.get(one.key), one)]));
  url.pathname = url.pathname.replace(/\/$/, "") + fillPath(tool.path, segments);
  url.search = pairsAfter(url.search.slice(1), "query", "&");

  for (const parameter of given("header")) {
    const { key, name } = parameter;
    if (yieldsToConfig(parameter, headers.has(name) ? name : undefined)) continue;
    const text = joined(name, values.get(key), parameter, String);
    if (/[^\t\x20-\x7e]/.test(text)) throw new Error(`${key} goes in a header, so it must be one line of ASCII text.`);
    headers.set(name, text);
  }
  const cookies = pairsAfter(headers.get("cookie") ?? "", "cookie", "; ");
  if (cookies) headers.set("cookie", cookies);

  const body = tool.body && writeBody(tool.body, values);
  if (body) headers.set("content-type", body.mediaType);
  return { url, method: tool.method, headers, body: body?.text };
}

/** A GET of the config's own address, with its credential. */
export function baseRequest(connection: Connection): HttpRequest {
  const url = URL.parse(connection.url);
  if (!url) throw new Error("The config's address is not a URL such as https://api.example.com.");
  const headers = authHeaders(connection.auth);
  headers.set("accept", "application/json, */*;q=0.8");
  return { url, method: "GET", headers };
}

function checkKeys({ name, inputSchema }: HttpToolSpec, values: Map<string, unknown>): void {
  const known = new Set(Object.keys(inputSchema.properties ?? {}));
  const unknown = [...values.keys()].filter((key) => !known.has(key));
  if (unknown.length > 0) {
    throw new Error(`${name} does not take ${unknown.join(", ")}. It takes ${[...known].join(", ") || "no input"}.`);
  }
  const missing = (inputSchema.required ?? []).filter((key) => !values.has(key));
  if (missing.length > 0) throw new Error(`${name} needs ${missing.join(", ")}.`);
}

function fillPath(template: string, segments: Map<string, string>): string {
  const path = template.replace(PATH_PLACEHOLDER, (_, name: string) => {
    const text = segments.get(name);
    if (!text) throw new Error(`${name} is part of the address, so it cannot be empty.`);
    return text;
  });
  // No escaping protects these: URL parsers read %2e as a dot too, and Java servers drop what follows a semicolon.
  if (/\/(\.|%2e){1,2}([/;]|$)/i.test(path)) throw new Error('A part of the address cannot be "." or "..".');
  return path;
}

function namesIn(query: string): string[] {
  return [...new URLSearchParams(query).keys()];
}

/** As loosely as servers compare them: some ignore case, read `key[]` as `key`, or read `a.b` and `a b` as `a_b`. */
function sameName(one: string, other: string): boolean {
  const [short = "", long = ""] = [one, other]
    .map((name) => name.trim().toLowerCase().replace(/[. ]/g, "_"))
    .sort((a, b) => a.length - b.length);
  return long === short || long.startsWith(`${short}[`);
}
