import { randomUUID } from "node:crypto";
import type { FieldEncoding, HttpBody } from "./http-tool";
import { escapedPairs, pairs } from "./http-tool-encoding";
import { isFields } from "./openapi-document";

const PLAIN_FIELD: FieldEncoding = { style: "text", explode: true };

type Field = [name: string, value: unknown, encoding: FieldEncoding];

/** Null when the body is optional and the input has nothing for it. */
export function writeBody(body: HttpBody, values: Map<string, unknown>): { text: string; mediaType: string } | null {
  const { keys, format, required, mediaType } = body;
  const given = keys?.filter((key) => values.has(key)).map((key) => [key, values.get(key)]);
  const value: unknown = given ? Object.fromEntries(given) : values.get("body");
  if (value === undefined || (given?.length === 0 && !required)) return null;
  if (format === "json") return { text: JSON.stringify(value), mediaType };
  if (format === "text") {
    if (typeof value !== "string") throw new Error(`body is sent as ${mediaType}, so it must be a string.`);
    return { text: value, mediaType };
  }

  if (!isFields(value)) throw new Error("body is sent as a form, so it must be an object.");
  const declared = new Map(body.encodings);
  const fields = Object.entries(value).map(([name, field]): Field => [name, field, declared.get(name) ?? PLAIN_FIELD]);
  if (format === "form") return { text: fields.flatMap((field) => escapedPairs(...field)).join("&"), mediaType };

  // By hand, because FormData gives a media type only to files, and rewrites line breaks.
  const boundary = randomUUID();
  const text = fields.flatMap(partsOf).map((part) => `--${boundary}\r\n${part}\r\n`);
  return { text: `${text.join("")}--${boundary}--\r\n`, mediaType: `multipart/form-data; boundary=${boundary}` };
}

function partsOf([name, value, encoding]: Field): string[] {
  const isJson = encoding.style === "text" && [value].flat().some((item) => typeof item === "object" && item !== null);
  const mediaType = encoding.mediaType ?? (isJson ? "application/json" : undefined);
  return pairs(name, value, encoding, String).map(([key, text]) => {
    const disposition = `Content-Disposition: form-data; name="${key.replace(/["\\\r\n]/g, encodeURIComponent)}"`;
    return [disposition, ...(mediaType ? [`Content-Type: ${mediaType}`] : []), "", text].join("\r\n");
  });
}
