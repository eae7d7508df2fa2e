import { createHash } from "node:crypto";

// Rules that several providers share. Each gives the objection, if there is one.

export interface WireSchema {
  type?: string | string[];
  properties?: Record<string, WireSchema>;
  items?: WireSchema;
  anyOf?: WireSchema[];
  [keyword: string]: unknown;
}

export const signatureOf = (...facts: unknown[]) => createHash("sha256").update(JSON.stringify(facts)).digest("base64");

export function firstOf<Item>(
  items: Item[] | undefined,
  check: (item: Item, at: number) => string | false | undefined,
) {
  return items?.map(check).find((objection): objection is string => Boolean(objection));
}

export function schemasIn(schema: WireSchema): WireSchema[] {
  const children = [...Object.values(schema.properties ?? {}), ...[schema.items ?? []].flat(), ...(schema.anyOf ?? [])];
  return [schema, ...children.flatMap(schemasIn)];
}

export function badNames(names: string[], pattern = /^[\w-]{1,64}$/) {
  return firstOf(names, (name) => !pattern.test(name) && `The name "${name}" does not match ${pattern.source}.`);
}

export function badDeclarations(names: string[], pattern?: RegExp) {
  return new Set(names).size < names.length ? "Tool names must be unique." : badNames(names, pattern);
}

export function badRoot(schema: WireSchema) {
  const combines = ["oneOf", "anyOf", "allOf", "enum", "not"].some((keyword) => keyword in schema);
  if (schema.type !== "object" || combines) return "The schema must be a plain object at the top level.";
}

export function badOpenAiSchema(schema: WireSchema) {
  if (!schema.properties) return "Invalid schema: object schema missing properties.";
  return (
    badRoot(schema) ??
    firstOf(schemasIn(schema), ({ type, items, pattern }) => {
      if ([type].flat().includes("array") && !items) return "Invalid schema: array schema missing items.";
      if (String(pattern).includes("\\p{")) return `Invalid schema: ${pattern} is not a 'regex'.`;
    })
  );
}

export function badArguments(json: string) {
  try {
    JSON.parse(json);
  } catch {
    return "The arguments of an earlier call are not valid JSON.";
  }
}

/** Gemini 3 checks the first call of each answer in the current turn. */
export function badThoughtSignature(model: string, name: string, signature: string | undefined) {
  if (!model.startsWith("gemini-3") || signature === "skip_thought_signature_validator") return;
  if (!signature) return `The function call ${name} is missing a thought_signature.`;
  if (signature !== signatureOf(model, name)) return "Corrupted thought signature.";
}
