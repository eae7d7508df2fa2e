import type { JSONSchema7 } from "@ai-sdk/provider";
import { fieldsOf } from "@/lib/engine/connectors/openapi-document";
import { mapChildren } from "@/lib/engine/runtime/portable-schema";

// Each function here takes a portable schema. A rule that a provider would refuse moves into the description.

type Keyword = keyof JSONSchema7;
type TypeName = Extract<JSONSchema7["type"], string>;

const LENGTHS: Keyword[] = ["minLength", "maxLength", "minItems", "maxItems"];
const ANTHROPIC_KEY = /^[\w.-]{1,64}$/;
const GEMINI_KEEPS = new Set(["type", "title", "description", "properties", "required", "items", "anyOf"]);

const SCALARS: JSONSchema7[] = [{ type: "string" }, { type: "number" }, { type: "boolean" }, { type: "null" }];
const FLAT: JSONSchema7[] = [...SCALARS, { type: "object" }];
/** Gemini demands a type, and llama.cpp reads a schema without one as an object. */
const ANY_VALUE: JSONSchema7[] = [...FLAT, { type: "array", items: { anyOf: FLAT } }];

/** OpenAI checks patterns with an engine that lacks parts of JavaScript's syntax, such as `\p{L}`. */
export function openAiSchema(schema: JSONSchema7): JSONSchema7 {
  return inWords(mapChildren(schema, openAiSchema), ["pattern"]);
}

/** llama.cpp, and the servers built on it, compile a grammar: most patterns and any large length break it. */
export function compatibleSchema(schema: JSONSchema7): JSONSchema7 {
  const adapted = inWords(mapChildren(schema, compatibleSchema), ["pattern", ...LENGTHS]);
  return (adapted.type ?? adapted.anyOf ?? valuesOf(adapted)) ? adapted : { ...adapted, anyOf: ANY_VALUE };
}

/** Anthropic refuses property names such as `filter[status]`, which a call may hold all the same. */
export function anthropicSchema(schema: JSONSchema7): JSONSchema7 {
  const adapted = mapChildren(schema, anthropicSchema);
  const entries = Object.entries(adapted.properties ?? {});
  const refused = Object.entries(schema.properties ?? {}).filter(([name]) => !ANTHROPIC_KEY.test(name));
  if (refused.length === 0) return adapted;
  const { additionalProperties: _, required = [], ...rest } = adapted;
  const also = {
    properties: Object.fromEntries(refused),
    required: required.filter((name) => !ANTHROPIC_KEY.test(name)),
  };
  return {
    ...describe(rest, `It takes these properties too: ${JSON.stringify(also)}`),
    properties: Object.fromEntries(entries.filter(([name]) => ANTHROPIC_KEY.test(name))),
    required: required.filter((name) => ANTHROPIC_KEY.test(name)),
  };
}

/** Gemini takes a subset of OpenAPI: one type for each schema, nothing beside `anyOf`, and only strings in `enum`. */
export function geminiSchema(schema: JSONSchema7): JSONSchema7 {
  const branches = geminiBranches(schema);
  return branches.length === 1 && branches[0] ? branches[0] : { anyOf: branches };
}

function geminiBranches(schema: JSONSchema7): JSONSchema7[] {
  const { anyOf, description, ...shared } = schema;
  const types = [...new Set(schema.type ? [schema.type].flat() : valuesOf(schema)?.map(typeOf))];
  // Copied into each alternative, nested items would multiply, so a list that has its own goes without alternatives.
  const hasItems = Object.keys(schema.items ?? {}).length > 0;
  if ((!anyOf || hasItems) && types.length > 0) {
    return types.map((type) => geminiBranch({ ...shared, description }, type));
  }
  if (hasItems) delete shared.items;
  const branches = anyOf?.flatMap((branch) => geminiBranches({ ...shared, ...fieldsOf(branch) })) ?? ANY_VALUE;
  const first = branches.findIndex(({ type }) => type !== "null");
  return branches.map((branch, at) => (at === first && description ? describe(branch, description) : branch));
}

function geminiBranch(schema: JSONSchema7, type: TypeName): JSONSchema7 {
  if (type === "null") return { type };
  const { properties, required = [], items = {}, additionalProperties, ...rest } = schema;
  const strings = type === "string" ? (valuesOf(schema) ?? []).filter((value) => typeof value === "string") : [];
  // An empty string is no member of an enum to Gemini.
  const asEnum = strings.length > 0 && !strings.includes("");
  if (asEnum) for (const keyword of ["enum", "const"] as const) delete rest[keyword];
  const others = (Object.keys(rest) as Keyword[]).filter((keyword) => !GEMINI_KEEPS.has(keyword));
  const branch = { ...inWords(rest, others), type, ...(asEnum && { enum: strings }) };
  if (type === "array") return mapChildren({ ...branch, items }, geminiSchema);
  if (type !== "object") return branch;
  const object = additionalProperties ? inWords({ ...branch, additionalProperties }, ["additionalProperties"]) : branch;
  // The adapter declares a tool without properties as taking nothing, unless it is marked as open.
  if (!properties || Object.keys(properties).length === 0) {
    return { ...object, ...(additionalProperties && { additionalProperties: true }) };
  }
  const declared = required.filter((name) => Object.hasOwn(properties, name));
  return mapChildren({ ...object, properties, required: declared }, geminiSchema);
}

function valuesOf(schema: JSONSchema7) {
  if (schema.const !== undefined) return [schema.const];
  return Array.isArray(schema.enum) ? schema.enum : undefined;
}

function typeOf(value: unknown): TypeName {
  if (value === null) return "null";
  return Array.isArray(value) ? "array" : (typeof value as TypeName);
}

function inWords(schema: JSONSchema7, keywords: Keyword[]): JSONSchema7 {
  const entries = Object.entries(schema);
  const moved = entries.filter(([keyword]) => keywords.includes(keyword as Keyword));
  if (moved.length === 0) return schema;
  const rules = moved.map(([keyword, value]) => `${keyword}: ${JSON.stringify(value)}`).join(", ");
  return describe(Object.fromEntries(entries.filter((entry) => !moved.includes(entry))), `(${rules})`);
}

function describe(schema: JSONSchema7, text: string): JSONSchema7 {
  return { ...schema, description: schema.description ? `${schema.description} ${text}` : text };
}
