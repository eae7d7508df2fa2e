import type { IncomingHttpHeaders } from "node:http";
import { piecesOf, type Script, type ScriptedReply, startScriptedServer } from "./scripted-server";
import {
  badDeclarations,
  badNames,
  badThoughtSignature,
  firstOf,
  schemasIn,
  signatureOf,
  type WireSchema,
} from "./wire-rules";

interface Part {
  text?: string;
  thoughtSignature?: string;
  functionCall?: { name: string };
  functionResponse?: { name: string };
}

export interface GeminiRequest {
  /** From the path. */
  model: string;
  contents: { role: string; parts: Part[] }[];
  tools?: { functionDeclarations: { name: string; parameters?: WireSchema }[] }[];
}

const NAME = /^[a-zA-Z_][\w.:-]{0,63}$/;
const FIELDS = new Set([
  ...["type", "format", "title", "description", "nullable", "enum", "items", "properties", "required", "anyOf"],
  ...["minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems", "pattern", "default", "example"],
]);

/** Serves Gemini's streamGenerateContent from a script. A signature holds for one model. */
export function startScriptedGemini(script: Script<GeminiRequest>) {
  const path = /^\/models\/(?<model>[^:]+):streamGenerateContent\?alt=sse$/;
  const unauthorized = (headers: IncomingHttpHeaders) => !headers["x-goog-api-key"];
  const errorBody = (message: string, code: number) => ({ error: { code, message, status: "INVALID_ARGUMENT" } });
  return startScriptedServer({ path, unauthorized, objection, errorBody, events }, script);
}

function objection({ model, contents, tools }: GeminiRequest) {
  const declarations = tools?.flatMap((tool) => tool.functionDeclarations) ?? [];
  const named = (at: number, key: "functionCall" | "functionResponse") =>
    contents[at]?.parts.flatMap((part) => part[key]?.name ?? []) ?? [];
  const turnStart = contents.findLastIndex(({ role, parts }) => role === "user" && parts.some((part) => part.text));
  return (
    badDeclarations(
      declarations.map(({ name }) => name),
      NAME,
    ) ??
    firstOf(declarations, ({ parameters }, at) => {
      const problem = parameters && firstOf(schemasIn(parameters), badSchema);
      return problem && `tools[0].function_declarations[${at}].parameters: ${problem}`;
    }) ??
    firstOf(contents, ({ parts }, at) => {
      if (parts.length === 0 || parts.some((part) => part.text === ""))
        return `contents[${at}].parts must not be empty.`;
      const [calls, results] = [named(at, "functionCall"), named(at, "functionResponse")];
      if (results.length > 0 && named(at - 1, "functionCall").length === 0) {
        return "A function response turn must come immediately after a function call turn.";
      }
      const first = parts.find((part) => part.functionCall);
      if (!first) return;
      if (contents[at - 1]?.role !== "user")
        return "A function call turn must come after a user or function response turn.";
      if (String(calls) !== String(named(at + 1, "functionResponse"))) {
        return "The number of function response parts must equal the number of function call parts.";
      }
      return (
        badNames(calls, NAME) ??
        (at > turnStart && badThoughtSignature(model, String(calls[0]), first.thoughtSignature))
      );
    })
  );
}

function badSchema(schema: WireSchema) {
  const { type, anyOf, items, properties = {}, required = [], format } = schema;
  const unknown = Object.keys(schema).find((keyword) => !FIELDS.has(keyword));
  if (unknown) return `Unknown name "${unknown}": Cannot find field.`;
  if (anyOf)
    return (
      Object.keys(schema).some((key) => key !== "anyOf" && key !== "nullable") && "any_of must be the only field set."
    );
  if (typeof type !== "string") return "type: exactly one must be given.";
  if ((type === "array") !== Boolean(items) || Array.isArray(items))
    return "items: an ARRAY needs one, and no other type.";
  if (type !== "object" && schema.properties) return "properties: only allowed for OBJECT type.";
  if (schema.enum && (type !== "string" || [schema.enum].flat().some((value) => !value || typeof value !== "string"))) {
    return "enum: only allowed for STRING type, and cannot be empty.";
  }
  if (type === "string" && format && format !== "enum" && format !== "date-time") return "format: not supported.";
  return [required].flat().some((name) => !(String(name) in properties)) && "required: property is not defined.";
}

function* events(reply: ScriptedReply, { model }: GeminiRequest) {
  const chunk = (parts: object[], fields = {}, usageMetadata?: object) =>
    `data: ${JSON.stringify({ candidates: [{ content: { role: "model", parts }, ...fields }], usageMetadata })}\r\n\r\n`;
  if (reply.reasoning) yield chunk([{ text: reply.reasoning, thought: true }]);
  for (const text of piecesOf(reply)) yield chunk([{ text }]);
  if (reply.hang) return;
  const usage = { promptTokenCount: 100, candidatesTokenCount: 10, cachedContentTokenCount: reply.cached };
  // Gemini parses arguments itself, so a malformed call never arrives as one.
  const malformed = reply.toolCalls?.find(({ input }) => typeof input === "string");
  if (malformed) {
    const finishMessage = `Malformed function call: print(default_api.${malformed.name}(${malformed.input}`;
    return yield chunk([], { finishReason: "MALFORMED_FUNCTION_CALL", finishMessage }, usage);
  }
  const parts = reply.toolCalls?.map(({ name, input }, at) => ({
    functionCall: { name, args: input },
    ...(at === 0 && { thoughtSignature: signatureOf(model, name) }),
  })) ?? [{ text: "", thoughtSignature: signatureOf(model) }];
  yield chunk(parts, { finishReason: reply.truncated ? "MAX_TOKENS" : "STOP" }, usage);
}
