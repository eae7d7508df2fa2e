import { $RefParser, JSONParserErrorGroup, ResolverError } from "@apidevtools/json-schema-ref-parser";
import { parse as parseYaml } from "yaml";
import { describeError } from "../describe-error";
import { CALL_SECONDS, MEGABYTE, withDeadline } from "./limits";

const MAX_DOCUMENT_BYTES = 16 * MEGABYTE;
const MAX_REFERENCED_FILES = 100;
/** Stands in for the address of a pasted document, so that its relative references lead nowhere. */
const PASTED = "pasted://document/";

export type Fields = Record<string, unknown>;
export type OpenApiSource = { document: unknown } | { documentUrl: string };
/** Gives what a `$ref` points at, one step on, and any other object as it is. Throws on a broken reference. */
export type Follow = (node: unknown) => Fields;

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
export const fieldsOf = (value: unknown): Fields => (isFields(value) ? value : {});
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const textOf = (value: unknown): string => (typeof value === "string" ? value.trim() : "");

const dereferenced = new WeakMap<Fields, Fields>();

/** A parameter, body or path item at the end of its references. Fields beside a `$ref` replace those behind it. */
export function dereference(node: unknown, follow: Follow): Fields {
  const own = fieldsOf(node);
  if (typeof own.$ref !== "string") return own;
  // Remembered and never copied, because every operation may share one target.
  const fields: Fields = dereferenced.get(own) ?? Object.setPrototypeOf({ ...own }, dereference(follow(own), follow));
  dereferenced.set(own, fields);
  return fields;
}

/** Reads an OpenAPI 3 document and the files that it refers to. References are followed on demand. */
export function loadDocument(source: OpenApiSource, fetch: typeof globalThis.fetch) {
  return withDeadline(CALL_SECONDS, async (signal): Promise<{ document: Fields; follow: Follow }> => {
    const download = downloader(fetch, signal);
    const { text, url } =
      "documentUrl" in source ? await download(source.documentUrl) : { text: pastedText(source.document), url: PASTED };
    const document = requireOpenApi3(parseDocument(text, url, ""));

    const parser = new $RefParser();
    const read = async (file: { url: string }) => {
      try {
        const found = await download(file.url);
        return parseDocument(found.text, found.url, file.url) as object;
      } catch (error) {
        // The parser drops the message of any other kind of error.
        throw new ResolverError(new Error(describeError(error)), file.url);
      }
    };
    await parser
      .resolve(url, document, {
        continueOnError: true,
        resolve: { file: false, http: false, given: { order: 1, canRead: true, read } },
        parse: { given: { order: 1, canParse: true, allowEmpty: true, parse: (file: { data: unknown }) => file.data } },
      })
      .catch((error: unknown) => {
        // Each of these comes up again, as a warning, for the operations that need the file.
        if (!(error instanceof JSONParserErrorGroup)) throw error;
      });
    return { document, follow: follower(parser) };
  });
}

function downloader(fetch: typeof globalThis.fetch, signal: AbortSignal) {
  let files = 0;
  let bytes = 0;
  return async (url: string) => {
    if (!/^https?:\/\//i.test(url)) throw new Error("Documents are read only from http:// and https:// addresses.");
    if (files++ > MAX_REFERENCED_FILES)
      throw new Error(`A document may refer to ${MAX_REFERENCED_FILES} files at most.`);
    const response = await fetch(url, { signal, headers: { accept: "application/json, application/yaml, */*" } });
    if (!response.ok || !response.body) {
      await response.body?.cancel();
      throw new Error(`${url} answered HTTP ${response.status} instead of a document.`);
    }
    const chunks: Uint8Array[] = [];
    // Counted across files as they stream in, since they download side by side.
    const collect = (chunk: Uint8Array) => {
      bytes += chunk.byteLength;
      requireSize(bytes);
      chunks.push(chunk);
    };
    await response.body.pipeTo(new WritableStream({ write: collect }));
    return { text: new TextDecoder().decode(Buffer.concat(chunks)), url: response.url || url };
  };
}

function pastedText(document: unknown): string {
  const text = typeof document === "string" ? document : JSON.stringify(document ?? null);
  requireSize(Buffer.byteLength(text));
  return text;
}

function requireSize(bytes: number): void {
  if (bytes > MAX_DOCUMENT_BYTES) {
    throw new Error(`The OpenAPI document is larger than the limit of ${MAX_DOCUMENT_BYTES / MEGABYTE} MB.`);
  }
}

/** Makes references absolute, so that each means the same thing wherever it is met. */
function parseDocument(text: string, url: string, ownAddress: string): unknown {
  const absolute = (key: string, value: unknown) => {
    if (key !== "$ref" || typeof value !== "string") return value;
    if (value.startsWith("#")) return ownAddress + value;
    return url === PASTED ? value : (URL.parse(value, url)?.href ?? value);
  };
  try {
    const trimmed = text.trimStart();
    // The check for repeated keys is quadratic.
    const options = { merge: true, uniqueKeys: false, logLevel: "error" } as const;
    return JSON.parse(trimmed.startsWith("{") ? trimmed : JSON.stringify(parseYaml(text, options)), absolute);
  } catch (error) {
    throw new Error(`The document is not valid JSON or YAML: ${describeError(error).slice(0, 200)}`);
  }
}

function requireOpenApi3(value: unknown): Fields {
  const document = fieldsOf(value);
  if (document.swagger !== undefined) {
    throw new Error("This is a Swagger 2 document. Convert it to OpenAPI 3.0 or 3.1 first.");
  }
  if (document.openapi === undefined) {
    throw new Error('This is not an OpenAPI document: it has no "openapi" field with a version such as 3.1.0.');
  }
  if (!/^3(\.|$)/.test(String(document.openapi))) {
    throw new Error(`OpenAPI ${String(document.openapi).slice(0, 20)} is not supported. Use 3.0 or 3.1.`);
  }
  return document;
}

function follower(parser: $RefParser): Follow {
  const targets = new Map<string, Fields | Error>();
  const follow: Follow = (node) => {
    const { $ref } = fieldsOf(node);
    if (typeof $ref !== "string") return fieldsOf(node);
    const target = targets.get($ref) ?? find($ref);
    targets.set($ref, target);
    if (target instanceof Error) throw target;
    return target;
  };
  const find = (ref: string): Fields | Error => {
    // What a ring of references meets when it comes round.
    targets.set(ref, new Error(`its reference ${ref} leads only back to itself`));
    let target: Fields;
    try {
      target = lookUp(parser, ref);
    } catch (error) {
      return new Error(`its reference ${ref} cannot be read`, { cause: error });
    }
    try {
      follow(target);
      return target;
    } catch (error) {
      return error as Error;
    }
  };
  return follow;
}

/** The last step is taken here, since the parser would let keywords beside a `$ref` there replace its target's. */
function lookUp(parser: $RefParser, ref: string): Fields {
  const [, parent, token] = /^([^#]*#.*)\/([^/]*)$/.exec(ref) ?? [];
  if (parent === undefined || token === undefined) return fieldsOf(parser.$refs.get(ref));
  const key = token
    .replace(/(%[0-9a-f]{2})+/gi, decodeURIComponent)
    .replaceAll("~1", "/")
    .replaceAll("~0", "~");
  const holder = Object(parser.$refs.get(parent));
  if (!Object.hasOwn(holder, key)) throw new Error(`There is no "${key}".`);
  return fieldsOf(holder[key]);
}
