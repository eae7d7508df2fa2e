import type { JSONSchema7, JSONSchema7Definition } from "@ai-sdk/provider";
import type { HttpBody } from "./http-tool";
import { type Fields, fieldsOf, isFields, textOf } from "./openapi-document";
import { fieldEncoding, isJsonType, isTextType } from "./openapi-encoding";

export type Body = Omit<HttpBody, "keys">;

/** In order of preference. */
const FORMATS: [Body["format"], (mediaType: string) => boolean][] = [
  ["json", (type) => /^application\/json\s*(;|$)/i.test(type)],
  ["json", (type) => isJsonType(type) || type === "*/*"],
  ["form", (type) => /^application\/x-www-form-urlencoded/i.test(type)],
  ["multipart", (type) => /^multipart\/form-data/i.test(type)],
  ["text", isTextType],
];

/** Chooses among a request body's media types. Throws when none can be sent. */
export function readBody(requestBody: Fields): { body: Body; schema: unknown } | null {
  const content = fieldsOf(requestBody.content);
  const types = Object.keys(content);
  if (types.length === 0) return null;
  const [chosen] = FORMATS.flatMap(([format, fits]) => types.filter(fits).map((type) => ({ format, type })));
  if (!chosen) throw new Error(`its body is ${types.join(" or ")}, and only JSON, forms and text can be sent`);

  const { format, type } = chosen;
  const media = fieldsOf(content[type]);
  const encodings = Object.entries(format === "form" || format === "multipart" ? fieldsOf(media.encoding) : {});
  return {
    schema: {
      allOf: [media.schema],
      description: textOf(requestBody.description) || undefined,
      example: isFields(media.example) || format === "text" ? media.example : undefined,
    },
    body: {
      mediaType: sentType(format, type),
      format,
      required: requestBody.required === true,
      encodings: encodings.map(([name, fields]) => [name, fieldEncoding(name, fieldsOf(fields))]),
    },
  };
}

function sentType(format: Body["format"], declared: string): string {
  const type = declared.includes("*") ? (format === "text" ? "text/plain" : "application/json") : declared;
  return format === "text" ? `${type.split(";")[0]}; charset=utf-8` : type;
}

/** The part of a body that a model can write, and the optional files that this leaves out. */
export function writablePart(
  { format, mediaType }: Body,
  schema: JSONSchema7,
): { schema: JSONSchema7; files: string[] } {
  if (format === "text") {
    if (![schema.type ?? "string"].flat().includes("string")) {
      throw new Error(`its body is ${mediaType.split(";")[0]} made from a structure, which cannot be written as text`);
    }
    const { format: _binary, ...rest } = schema;
    return { schema: { ...rest, type: "string" }, files: [] };
  }
  if (format !== "multipart") return { schema, files: [] };

  const properties = Object.entries(schema.properties ?? {});
  const files = properties.filter(([, property]) => isFile(property)).map(([name]) => name);
  const texts = properties.filter(([name]) => !files.includes(name));
  const needed = files.find((name) => texts.length === 0 || schema.required?.includes(name));
  if (needed) throw new Error(`it uploads the file ${needed}, and only text fields can be sent`);
  return { schema: { type: "object", ...schema, properties: Object.fromEntries(texts) }, files };
}

function isFile(schema: JSONSchema7Definition): boolean {
  if (typeof schema === "boolean") return false;
  return schema.format === "binary" || [schema.items ?? [], schema.anyOf ?? []].flat().some(isFile);
}
