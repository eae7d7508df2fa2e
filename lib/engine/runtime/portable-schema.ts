import { unescape as decode } from "node:querystring";
import type { JSONSchema7 } from "@ai-sdk/provider";
import { fieldsOf, isFields, listOf } from "@/lib/engine/connectors/openapi-document";
import { inlineSchemas } from "@/lib/engine/connectors/openapi-schema";

/** Leaves room to write out shared definitions, and always for the schema as it is. */
const BUDGET = { least: 100_000, perCharacter: 20 };
const TYPES = new Set<unknown>(["string", "number", "integer", "boolean", "object", "array", "null"]);

/**
 * A tool's schema without references, `allOf`, `oneOf` or conditions, and with a plain object at the top.
 * That only loosens what the model is told: calls are checked against the original.
 */
export function portableSchema(original: JSONSchema7): JSONSchema7 {
  const text = JSON.stringify(original, withoutReadOnly);
  const root: unknown = JSON.parse(text);
  const budget = Math.max(BUDGET.least, text.length * BUDGET.perCharacter);
  const [inlined] = inlineSchemas([root], (node) => targetOf(String(fieldsOf(node).$ref), root), budget).schemas;
  const { enum: _enum, const: _const, items: _items, ...schema } = tidy({ properties: {}, ...inlined });
  return { ...schema, type: "object" };
}

/** The inliner takes a read-only property for one that a request leaves out, but a tool may ask for it. */
const withoutReadOnly = (key: string, value: unknown) => (key === "readOnly" && value === true ? undefined : value);

/** A reference that is no pointer into the schema leaves its value open. */
function targetOf(reference: string, root: unknown) {
  const [start, ...path] = reference.split("/");
  if (start !== "#") return {};
  const keys = path.map((key) => decode(key).replaceAll("~1", "/").replaceAll("~0", "~"));
  return fieldsOf(keys.reduce((node, key) => Object(node)[key], root));
}

/** Rebuilds a schema of the portable kind with each of its direct children changed. */
export function mapChildren(schema: JSONSchema7, change: (child: JSONSchema7) => JSONSchema7): JSONSchema7 {
  const { properties, items, additionalProperties, anyOf } = schema;
  const changed = (child: unknown) => change(fieldsOf(child));
  return {
    ...schema,
    ...(properties && {
      properties: Object.fromEntries(Object.entries(properties).map(([name, child]) => [name, changed(child)])),
    }),
    ...(items && { items: changed(items) }),
    ...(isFields(additionalProperties) && { additionalProperties: changed(additionalProperties) }),
    ...(anyOf && { anyOf: anyOf.map(changed) }),
  };
}

function tidy({ allOf, ...schema }: JSONSchema7): JSONSchema7 {
  // What is left of `allOf` are several lists of alternatives, and they become one.
  if (allOf) schema.anyOf = allOf.flatMap((choice) => listOf(fieldsOf(choice).anyOf).map(fieldsOf));
  const tidied = mapChildren(schema, tidy);
  if (![tidied.type].flat().every((type) => TYPES.has(type))) delete tidied.type;
  if (tidied.anyOf?.length === 0) delete tidied.anyOf;
  return tidied.properties ? joinAlternatives(tidied) : tidied;
}

/** Providers take either properties or alternatives, so the alternatives' properties join the object's own. */
function joinAlternatives({ anyOf, ...own }: JSONSchema7): JSONSchema7 {
  if (!anyOf) return own;
  const variants = new Map<string, Map<string, JSONSchema7>>();
  for (const branch of anyOf) {
    for (const [name, child] of Object.entries(joinAlternatives(fieldsOf(branch)).properties ?? {})) {
      variants.set(name, (variants.get(name) ?? new Map()).set(JSON.stringify(child), child));
    }
  }
  const joined = [...variants].map(([name, [...children]]) => {
    const distinct = children.map(([, child]) => child);
    return [name, distinct.length > 1 ? { anyOf: distinct } : distinct[0]];
  });
  return { ...own, properties: { ...Object.fromEntries(joined), ...own.properties } };
}
