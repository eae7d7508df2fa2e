import type { IncomingHttpHeaders } from "node:http";
import { openAiError } from "./scripted-openai";
import {
  argumentsOf,
  namedEvent,
  piecesOf,
  type Script,
  type ScriptedReply,
  startScriptedServer,
} from "./scripted-server";
import { badDeclarations, badNames, badOpenAiSchema, firstOf, signatureOf, type WireSchema } from "./wire-rules";

export interface ResponsesRequest {
  model: string;
  store?: boolean;
  include?: string[];
  input: { type?: string; role?: string; id?: string; call_id?: string; name?: string; encrypted_content?: string }[];
  tools?: { name: string; parameters: WireSchema; strict?: boolean }[];
}

/** Serves OpenAI's streaming Responses API from a script. It stores nothing, so reasoning must come back encrypted. */
export function startScriptedResponses(script: Script<ResponsesRequest>) {
  const unauthorized = ({ authorization = "" }: IncomingHttpHeaders) => !/^Bearer \S/.test(authorization);
  return startScriptedServer(
    { path: /^\/responses$/, unauthorized, objection, errorBody: openAiError, events },
    script,
  );
}

function objection({ model, input, tools = [] }: ResponsesRequest) {
  const has = (items: typeof input, type: string, id?: string) =>
    items.some((each) => each.type === type && each.call_id === id);
  return (
    badDeclarations(tools.map(({ name }) => name)) ??
    firstOf(tools, ({ parameters, strict }) => {
      if (strict && parameters.additionalProperties !== false) return "'additionalProperties' must be false.";
      return badOpenAiSchema(parameters);
    }) ??
    firstOf(input, ({ type, id, call_id, name = "", encrypted_content }, at) => {
      const [before, after] = [input.slice(0, at), input.slice(at + 1)];
      if (type === "item_reference" || (type === "reasoning" && !encrypted_content)) {
        return `Item with id '${id}' not found. Items are not persisted when store is set to false.`;
      }
      if (type === "reasoning") {
        if (encrypted_content !== signatureOf(model, id))
          return `The encrypted content of ${id} could not be verified.`;
        const followed = after[0]?.type === "function_call" || after[0]?.role === "assistant";
        return !followed && `Item '${id}' was provided without its required following item.`;
      }
      // An item's ID names the reasoning that led to it.
      const reasoning = id?.match(/_after_(.+)/)?.[1];
      if (reasoning && !before.some((item) => item.id === reasoning)) {
        return `Item '${id}' was provided without its required 'reasoning' item.`;
      }
      if (type === "function_call_output")
        return !has(before, "function_call", call_id) && `No tool call found for ${call_id}.`;
      if (type !== "function_call") return;
      return has(after, "function_call_output", call_id) ? badNames([name]) : `No tool output found for ${call_id}.`;
    })
  );
}

function* events(reply: ScriptedReply, { model, include }: ResponsesRequest, index: number) {
  let output_index = 0;
  const added = (item: object) => namedEvent("response.output_item.added", { output_index, item });
  const done = (item: object) => namedEvent("response.output_item.done", { output_index: output_index++, item });
  const suffix = reply.reasoning ? `_after_rs_${index}` : "";

  yield namedEvent("response.created", { response: { id: `resp_${index}`, created_at: 0, model } });
  if (reply.reasoning) {
    const item = { type: "reasoning", id: `rs_${index}` };
    const encrypted_content = include?.includes("reasoning.encrypted_content") ? signatureOf(model, item.id) : null;
    yield added(item);
    yield namedEvent("response.reasoning_summary_text.delta", {
      item_id: item.id,
      summary_index: 0,
      delta: reply.reasoning,
    });
    yield done({ ...item, encrypted_content });
  }
  if (piecesOf(reply).length > 0) {
    const item = { type: "message", id: `msg_${index}${suffix}` };
    yield added(item);
    for (const delta of piecesOf(reply)) yield namedEvent("response.output_text.delta", { item_id: item.id, delta });
    if (!reply.hang) yield done(item);
  }
  if (reply.hang) return;
  for (const [position, { name, input }] of (reply.toolCalls ?? []).entries()) {
    const item = {
      type: "function_call",
      id: `fc_${index}_${position}${suffix}`,
      call_id: `call_${index}_${position}`,
      name,
    };
    yield added({ ...item, arguments: "" });
    yield done({ ...item, arguments: argumentsOf(input), status: "completed" });
  }
  const usage = { input_tokens: 100, output_tokens: 10, input_tokens_details: { cached_tokens: reply.cached ?? 0 } };
  const incomplete_details = reply.truncated ? { reason: "max_output_tokens" } : null;
  yield namedEvent(reply.truncated ? "response.incomplete" : "response.completed", {
    response: { usage, incomplete_details },
  });
}
