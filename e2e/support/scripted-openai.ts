import { argumentsOf, piecesOf, type Script, type ScriptedReply, startScriptedServer } from "./scripted-server";
import {
  badArguments,
  badDeclarations,
  badNames,
  badOpenAiSchema,
  badThoughtSignature,
  firstOf,
  schemasIn,
  signatureOf,
  type WireSchema,
} from "./wire-rules";

export type { ScriptedReply };

export interface ChatRequest {
  model: string;
  messages: {
    role: string;
    content: string | { type: string; text: string }[] | null;
    tool_calls?: {
      id: string;
      function: { name: string; arguments: string };
      extra_content?: { google: { thought_signature: string } };
    }[];
    tool_call_id?: string;
  }[];
  tools?: { function: { name: string; description: string; parameters: WireSchema } }[];
  stream_options?: { include_usage?: boolean };
}

export const openAiError = (message: string) => ({ error: { message, type: "invalid_request_error" } });

/**
 * Serves streaming chat completions from a script. It refuses what OpenAI or llama.cpp would, and for a Gemini 3 model
 * a call without its signature. Like a local server, it needs no key.
 */
export function startScriptedOpenAI(script: Script<ChatRequest>) {
  return startScriptedServer({ path: /^\/chat\/completions$/, objection, errorBody: openAiError, events }, script);
}

function objection({ model, messages, tools }: ChatRequest) {
  if (tools?.length === 0) return "tools: [] is too short.";
  const turnStart = messages.findLastIndex(({ role }) => role === "user");
  return (
    badDeclarations(tools?.map((tool) => tool.function.name) ?? []) ??
    firstOf(
      tools,
      ({ function: { parameters } }) => badOpenAiSchema(parameters) ?? firstOf(schemasIn(parameters), badGrammar),
    ) ??
    unpairedCalls(messages) ??
    firstOf(messages, ({ role, content, tool_calls: calls = [] }, at) => {
      if (role === "system" && at > 0) return "The system message must be at the beginning.";
      const [first] = calls;
      if (!first) return role === "assistant" && !content && "An assistant message needs content or tool calls.";
      return (
        firstOf(calls, (call) => badNames([call.function.name]) ?? badArguments(call.function.arguments)) ??
        (at > turnStart &&
          badThoughtSignature(model, first.function.name, first.extra_content?.google.thought_signature))
      );
    })
  );
}

function badGrammar({ pattern, maxLength, maxItems }: WireSchema) {
  if (pattern && !/^\^.*\$$/.test(String(pattern))) return "Pattern must start with '^' and end with '$'";
  return (Number(maxLength) >= 2000 || Number(maxItems) >= 2000) && "Failed to parse grammar.";
}

function unpairedCalls(messages: ChatRequest["messages"]) {
  const open = new Set<string | undefined>();
  for (const message of messages) {
    if (message.role === "tool") {
      if (!open.delete(message.tool_call_id)) return `The tool message for ${message.tool_call_id} answers no call.`;
    } else if (open.size > 0) break;
    for (const call of message.tool_calls ?? []) open.add(call.id);
  }
  return open.size > 0 ? `These tool calls have no tool message after them: ${[...open].join(", ")}` : undefined;
}

function* events(reply: ScriptedReply, request: ChatRequest, index: number) {
  const chunk = (fields: object) =>
    `data: ${JSON.stringify({ id: `chatcmpl-${index}`, object: "chat.completion.chunk", created: 0, model: request.model, ...fields })}\n\n`;
  const delta = (delta: object, finish_reason: string | null = null) =>
    chunk({ choices: [{ index: 0, delta, finish_reason }] });

  yield delta({ role: "assistant" });
  if (reply.reasoning) yield delta({ reasoning_content: reply.reasoning });
  for (const content of piecesOf(reply)) yield delta({ content });
  if (reply.hang) return;
  for (const [position, { name, input }] of (reply.toolCalls ?? []).entries()) {
    const id = `call_${index}_${position}`;
    const signed = position === 0 && request.model.startsWith("gemini-");
    const extra_content = signed ? { google: { thought_signature: signatureOf(request.model, name) } } : undefined;
    const call = { name, arguments: argumentsOf(input) };
    yield delta({ tool_calls: [{ index: position, id, type: "function", function: call, extra_content }] });
  }
  yield delta({}, reply.truncated ? "length" : reply.toolCalls?.length ? "tool_calls" : "stop");
  if (request.stream_options?.include_usage) {
    const prompt_tokens_details = { cached_tokens: reply.cached ?? 0 };
    yield chunk({ choices: [], usage: { prompt_tokens: 100, completion_tokens: 10, prompt_tokens_details } });
  }
  yield "data: [DONE]\n\n";
}
