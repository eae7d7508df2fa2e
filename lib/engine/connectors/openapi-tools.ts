import { describeError } from "../describe-error";
import { type HttpToolSpec, PATH_PLACEHOLDER } from "./http-tool";
import {
  dereference,
  type Fields,
  type Follow,
  fieldsOf,
  isFields,
  listOf,
  loadDocument,
  type OpenApiSource,
  textOf,
} from "./openapi-document";
import { type InputContext, parameterId, readInput } from "./openapi-input";

export type { HttpToolSpec };

const METHODS = ["get", "head", "post", "put", "patch", "delete", "options"];
const MAX_OPERATIONS = 2000;
/** In characters of JSON Schema. */
const TOOL_BUDGET = 64_000;
const DOCUMENT_BUDGET = 32_000_000;

export interface OpenApiTools {
  tools: HttpToolSpec[];
  warnings: string[];
  document: object;
  /** The document's first server, to fill in a new config. A call never uses it. */
  suggestedUrl: string | null;
}

interface Operation {
  method: string;
  path: string;
  fields: Fields;
  sharedParameters: unknown[];
}

/** Makes a tool of each operation. Throws, with a sentence for a person, when there is no usable document. */
export async function readOpenApi(source: OpenApiSource, fetch: typeof globalThis.fetch): Promise<OpenApiTools> {
  const { document, follow } = await loadDocument(source, fetch);
  const warnings: string[] = [];
  const operations = listOperations(document, follow, warnings);
  if (operations.length === 0) warnings.push("The document describes no operations.");
  const context: InputContext = {
    follow,
    schemaBudget: Math.min(TOOL_BUDGET, Math.floor(DOCUMENT_BUDGET / operations.length)),
    credentialParameters: credentialParameters(document, follow, warnings),
  };

  const tools = new Map<string, HttpToolSpec>();
  for (const operation of operations) {
    const { method, path, fields } = operation;
    const wanted = textOf(fields.operationId).replace(/\s+/g, "_") || nameFromRoute(operation);
    // A route, unlike a counter, names the same operation after the document changes.
    const name = tools.has(wanted) ? `${wanted}_${nameFromRoute(operation)}` : wanted;
    try {
      if (tools.has(name)) throw new Error("another operation has the same name");
      tools.set(name, toTool(name, operation, fields.security ?? document.security, context, warnings));
      if (name !== wanted) warnings.push(`${method} ${path} is offered as ${name}, because ${wanted} is taken.`);
    } catch (error) {
      warnings.push(`${wanted} (${method} ${path}) is not offered: ${describeError(error)}`);
    }
  }
  const suggestedUrl = firstServer(document, "documentUrl" in source ? source.documentUrl : undefined);
  return { tools: [...tools.values()], warnings, document, suggestedUrl };
}

function listOperations(document: Fields, follow: Follow, warnings: string[]): Operation[] {
  const operations: Operation[] = [];
  for (const [path, node] of Object.entries(fieldsOf(document.paths))) {
    if (path.startsWith("x-")) continue;
    try {
      const item = dereference(node, follow);
      if (item.trace) warnings.push(`TRACE ${path} is not offered: it would echo the credential.`);
      for (const method of METHODS) {
        const fields = item[method];
        if (!isFields(fields)) continue;
        operations.push({ method: method.toUpperCase(), path, fields, sharedParameters: listOf(item.parameters) });
      }
    } catch (error) {
      warnings.push(`${path} is not offered: ${describeError(error)}`);
    }
    if (operations.length > MAX_OPERATIONS) {
      throw new Error(`The document has more than the limit of ${MAX_OPERATIONS} operations.`);
    }
  }
  return operations;
}

function toTool(
  name: string,
  operation: Operation,
  security: unknown,
  context: InputContext,
  warnings: string[],
): HttpToolSpec {
  const { method, path, fields, sharedParameters } = operation;
  if (!path.startsWith("/") || /[?#\\\t\r\n]/.test(path))
    throw new Error("its path is not a plain path that starts with /");
  const readOnly = method === "GET" || method === "HEAD";
  if (readOnly && fields.requestBody && dereference(fields.requestBody, context.follow).required === true) {
    throw new Error(`a ${method} request cannot carry the body that it requires`);
  }
  const parameters = [...sharedParameters, ...listOf(fields.parameters)];
  const { cutAtDepth, files, ...input } = readInput(
    path,
    parameters,
    readOnly ? undefined : fields.requestBody,
    context,
  );
  if (cutAtDepth !== null) {
    warnings.push(`${name} has a very large input, so the model is told its shape only to a depth of ${cutAtDepth}.`);
  }
  if (files.length > 0) warnings.push(`${name} is offered without ${files.join(", ")}, since files cannot be sent.`);
  const texts = new Set([textOf(fields.summary), textOf(fields.description)].filter(Boolean));
  const requirements = listOf(security);
  // An empty requirement makes the credential optional.
  const secured = requirements.length > 0 && requirements.every((one) => Object.keys(fieldsOf(one)).length > 0);
  return {
    name,
    description: [...texts].join("\n\n") || `${method} ${path}`,
    readOnly,
    method,
    path,
    secured,
    ...input,
  };
}

function nameFromRoute({ method, path }: Operation): string {
  const words = path.replace(PATH_PLACEHOLDER, "/by/$1").match(/[\p{L}\p{N}]+/gu) ?? [];
  return [method.toLowerCase(), ...words].join("_");
}

function credentialParameters(document: Fields, follow: Follow, warnings: string[]): Set<string> {
  const found = new Set<string>();
  for (const [name, scheme] of Object.entries(fieldsOf(fieldsOf(document.components).securitySchemes))) {
    try {
      found.add(parameterId(dereference(scheme, follow)));
    } catch (error) {
      warnings.push(`The security scheme ${name} is ignored: ${describeError(error)}`);
    }
  }
  return found;
}

function firstServer(document: Fields, documentUrl: string | undefined): string | null {
  const server = fieldsOf(listOf(document.servers)[0]);
  const variables = new Map(Object.entries(fieldsOf(server.variables)));
  const address = textOf(server.url).replace(PATH_PLACEHOLDER, (placeholder, name: string) =>
    String(fieldsOf(variables.get(name)).default ?? placeholder),
  );
  const url = URL.parse(address || "/", documentUrl);
  return url && /^https?:$/.test(url.protocol) ? url.href.replace(/\/$/, "") : null;
}
