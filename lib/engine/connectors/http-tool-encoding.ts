import type { Encoding } from "./http-tool";
import { isFields } from "./openapi-document";

export type Pair = [name: string, text: string];
/** Makes a text safe for its place in the request. */
type Protect = (text: string) => string;

const DELIMITERS: Partial<Record<Encoding["style"], string>> = { spaceDelimited: " ", pipeDelimited: "|" };

export function percentEncode(text: string): string {
  return encodeURIComponent(text.toWellFormed());
}

/** For `allowReserved`. What would end the value or change its meaning (`& ; = + # %`) stays escaped. */
function keepReserved(text: string): string {
  return percentEncode(text).replace(/%(24|2C|2F|3A|3F|40)/g, decodeURIComponent);
}

/** Escaped `name=value` pairs, for a query, a form or a cookie. */
export function escapedPairs(name: string, value: unknown, encoding: Encoding): string[] {
  return pairs(name, value, encoding, encoding.allowReserved ? keepReserved : percentEncode).map(
    ([key, text]) => `${percentEncode(key)}=${text}`,
  );
}

/** The names come back unescaped. */
export function pairs(name: string, value: unknown, encoding: Encoding, protect: Protect): Pair[] {
  const { style, explode } = encoding;
  const repeated = (key: string, items: unknown) =>
    [items].flat().map((item): Pair => [key, protect(style === "json" ? JSON.stringify(item) : scalar(item))]);
  if (typeof value === "object" && value !== null) {
    const entries = Object.entries(value);
    if (style === "deepObject") {
      return entries.flatMap(([key, item]) => pairs(`${name}[${key}]`, item, encoding, protect));
    }
    if (explode && (Array.isArray(value) || style === "text" || style === "json")) return repeated(name, value);
    if (explode) return entries.flatMap(([key, item]) => repeated(key, item));
  }
  return [[name, joined(name, value, encoding, protect)]];
}

export function pathText(name: string, value: unknown, encoding: Encoding): string {
  if (encoding.style !== "matrix") {
    return (encoding.style === "label" ? "." : "") + joined(name, value, encoding, percentEncode);
  }
  return pairs(name, value, encoding, percentEncode)
    .map(([key, text]) => `;${percentEncode(key)}${text && `=${text}`}`)
    .join("");
}

/** One text for the whole value. Throws when the server would read an item of it as several. */
export function joined(name: string, value: unknown, { style, explode }: Encoding, protect: Protect): string {
  if (style === "json") return protect(JSON.stringify(value));
  if (style === "text" || typeof value !== "object" || value === null) return protect(scalar(value));
  const plain = DELIMITERS[style];
  const delimiter = plain ? protect(plain) : style === "label" && explode ? "." : ",";
  const write = (item: unknown) => {
    const text = protect(scalar(item));
    if (!text.includes(delimiter)) return text;
    throw new Error(`The items of ${name} are separated by "${plain ?? delimiter}", so none can contain it.`);
  };
  if (!isFields(value)) return Object.values(value).map(write).join(delimiter);
  return Object.entries(value)
    .map((entry) => entry.map(write).join(explode ? "=" : delimiter))
    .join(delimiter);
}

function scalar(value: unknown): string {
  if (value === null) return "";
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}
