import type { JSONSchema7 } from "@ai-sdk/provider";
import { type HttpParameter, PATH_PLACEHOLDER } from "./http-tool";
import { readBody, writablePart } from "./openapi-body";
import { dereference, type Fields, type Follow, fieldsOf, textOf } from "./openapi-document";
import { parameterEncoding } from "./openapi-encoding";
import { inlineSchemas } from "./openapi-schema";

const PLACES = ["path", "query", "header", "cookie"] as const;
/** These belong to the transport or the credential, never to a model. */
const RESERVED_HEADERS = new Set([
  ...["accept", "accept-encoding", "authorization", "connection", "content-length", "content-type"],
  ...["cookie", "expect", "host", "keep-alive", "te", "trailer", "proxy-authorization", "transfer-encoding", "upgrade"],
]);

export interface InputContext {
  follow: Follow;
  schemaBudget: number;
  /** Where the document's security schemes put a key, each as `parameterId` writes it. */
  credentialParameters: Set<string>;
}

/** Header names have no case. */
export function parameterId(fields: Fields): string {
  const name = textOf(fields.name);
  return `${textOf(fields.in)} ${fields.in === "header" ? name.toLowerCase() : name}`;
}

/** Lays out an operation's parameters and body as one input object. Throws when it cannot be offered. */
export function readInput(path: string, declared: unknown[], requestBody: unknown, context: InputContext) {
  const found = readParameters(path, declared, context);
  const content = requestBody === undefined ? null : readBody(dereference(requestBody, context.follow));
  const nodes = [content?.schema, ...found.map(({ schema }) => schema)];
  const { schemas, cutAtDepth } = inlineSchemas(nodes, context.follow, context.schemaBudget);
  const [wholeBody = {}, ...parameterSchemas] = schemas;
  const { schema: bodySchema, files } = content ? writablePart(content.body, wholeBody) : { schema: {}, files: [] };

  const names = new Set(found.map(({ parameter }) => parameter.name));
  const keys = content && flatKeys(bodySchema, names);
  const properties = new Map<string, JSONSchema7 | boolean>();
  const required: string[] = [];
  const bodyProperties = keys ? Object.entries(bodySchema.properties ?? {}) : [["body", bodySchema] as const];
  const taken = new Set(content ? bodyProperties.map(([key]) => key) : []);

  const parameters = found.map(({ parameter, isRequired }, index): HttpParameter => {
    let key = parameter.name;
    while (taken.has(key)) key = `${parameter.in}_${key}`;
    taken.add(key);
    properties.set(key, parameterSchemas[index] ?? {});
    if (isRequired) required.push(key);
    return { key, ...parameter };
  });
  if (content) for (const [key, schema] of bodyProperties) properties.set(key, schema);
  if (content?.body.required) required.push(...(keys ? (bodySchema.required ?? []) : ["body"]));

  const inputSchema: JSONSchema7 = {
    type: "object",
    properties: Object.fromEntries(properties),
    ...(required.length > 0 && { required }),
    additionalProperties: false,
  };
  return { inputSchema, parameters, body: content && { ...content.body, keys }, cutAtDepth, files };
}

/** A body's properties, when they say all there is to say about it and can stand beside the parameters. */
function flatKeys(schema: JSONSchema7, parameterNames: Set<string>): string[] | null {
  const keys = new Set(Object.keys(schema.properties ?? {}));
  const isClosed =
    !schema.anyOf &&
    !schema.allOf &&
    !schema.additionalProperties &&
    (schema.required ?? []).every((key) => keys.has(key));
  return keys.size > 0 && isClosed && ![...keys].some((key) => parameterNames.has(key)) ? [...keys] : null;
}

function readParameters(path: string, declared: unknown[], { follow, credentialParameters }: InputContext) {
  const placeholders = new Set(Array.from(path.matchAll(PATH_PLACEHOLDER), (match) => match[1]));
  const implied = [...placeholders].map((name) => ({ name, in: "path", schema: { type: "string" } }));
  // Later ones win: the operation's over the path's, and both over a bare placeholder.
  const all = [...implied, ...declared].map((node) => dereference(node, follow));
  const unique = new Map(all.map((fields) => [parameterId(fields), fields]));

  return [...unique.values()].flatMap((fields) => {
    const name = textOf(fields.name);
    const place = PLACES.find((known) => known === fields.in);
    if (!name || !place)
      throw new Error("one of its parameters is not a named path, query, header or cookie parameter");
    if (credentialParameters.has(parameterId(fields))) return [];
    if (place === "header" && RESERVED_HEADERS.has(name.toLowerCase())) return [];
    if (place === "path" && !placeholders.has(name)) return [];

    const [media] = Object.values(fieldsOf(fields.content));
    const encoding = parameterEncoding(name, place, fields);
    const examples = Object.values(fieldsOf(fields.examples)).map((example) => dereference(example, follow).value);
    const schema = {
      allOf: [fields.schema ?? fieldsOf(media).schema],
      description: textOf(fields.description) || undefined,
      example: fields.example ?? examples[0],
    };
    const isRequired = place === "path" || fields.required === true;
    return [{ parameter: { name, in: place, ...encoding }, schema, isRequired }];
  });
}
