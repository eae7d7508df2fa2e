import type { Fields } from "./openapi-document";
import { isJsonType, isTextType } from "./openapi-encoding";

const LOWER_BOUNDS = ["minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties"];
const UPPER_BOUNDS = ["maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties"];
const LAST_WINS = ["type", "title", "description", "format", "enum", "const", "default", "multipleOf", "uniqueItems"];

/** The keywords that hold no schema, merged over everything that applies to one value, in JSON Schema's terms. */
export function plainKeywords(parts: Fields[]): Fields {
  const schema: Fields = {};
  const tighten = (part: Fields, keywords: string[], tighter: typeof Math.max) => {
    for (const keyword of keywords) {
      const bound = boundOf(part, keyword);
      if (typeof bound === "number") schema[keyword] = tighter(bound, Number(schema[keyword] ?? bound));
    }
  };
  for (const part of parts) {
    for (const keyword of LAST_WINS) if (part[keyword] !== undefined) schema[keyword] = part[keyword];
    tighten(part, LOWER_BOUNDS, Math.max);
    tighten(part, UPPER_BOUNDS, Math.min);
    if (Array.isArray(part.examples)) schema.examples = part.examples;
    if (part.example !== undefined) schema.examples = [part.example];
    if (isUsablePattern(part.pattern)) schema.pattern = part.pattern;
    if (isRawBytes(part)) schema.format = "binary";
  }
  if (parts.some((part) => part.properties)) schema.type ??= "object";
  if (parts.some((part) => part.nullable === true)) allowNull(schema);
  return schema;
}

/** In OpenAPI 3.0, the exclusive keywords are flags on the bound beside them. */
function boundOf(part: Fields, keyword: string): unknown {
  for (const [flag, bound] of Object.entries({ exclusiveMinimum: "minimum", exclusiveMaximum: "maximum" })) {
    if (part[flag] !== true) continue;
    if (keyword === flag) return part[bound];
    if (keyword === bound) return undefined;
  }
  return part[keyword];
}

/** A pattern in another dialect would make the check of every call fail, so it is left to the API. */
function isUsablePattern(pattern: unknown): boolean {
  try {
    return typeof pattern === "string" && Boolean(new RegExp(pattern, "u"));
  } catch {
    return false;
  }
}

/** How OpenAPI 3.1 says `format: binary`. */
function isRawBytes({ contentMediaType: type, contentEncoding }: Fields): boolean {
  return typeof type === "string" && !contentEncoding && !isTextType(type) && !isJsonType(type);
}

function allowNull(schema: Fields): void {
  if (typeof schema.type === "string" && schema.type !== "null") schema.type = [schema.type, "null"];
  if (Array.isArray(schema.enum) && !schema.enum.includes(null)) schema.enum = [...schema.enum, null];
}
