import type { IncomingHttpHeaders } from "node:http";
import {
  argumentsOf,
  namedEvent,
  piecesOf,
  type Script,
  type ScriptedReply,
  startScriptedServer,
} from "./scripted-server";
import { badDeclarations, badNames, badRoot, firstOf, schemasIn, signatureOf, type WireSchema } from "./wire-rules";

export type { ScriptedReply };

interface ContentBlock {
  type: string;
  text?: string;
  thinking?: string;
  signature?: string;
  id?: string;
  name?: string;
  tool_use_id?: string;
  content?: string;
  is_error?: boolean;
  cache_control?: unknown;
}

export interface MessagesRequest {
  model: string;
  max_tokens?: number;
  system?: ContentBlock[];
  tools?: { name: string; description: string; input_schema: WireSchema; cache_control?: unknown }[];
  messages: { role: string; content: ContentBlock[] }[];
}

const LOOK_BACK = 20;

/** Serves the streaming Messages API from a script. Each thinking block is signed over everything before it. */
export function startScriptedAnthropic(script: Script<MessagesRequest>) {
  const cache = new Set<string>();
  return startScriptedServer(
    {
      path: /^\/messages$/,
      unauthorized: (headers) => !headers["x-api-key"],
      objection,
      errorBody: (message) => ({ type: "error", error: { type: "invalid_request_error", message } }),
      events: (reply, request, index) => events(reply, request, index, countInput(request, cache)),
    },
    script,
  );
}

function blocksOf({ tools = [], system = [], messages }: MessagesRequest, messageCount = messages.length) {
  return [...tools, ...system, ...messages.slice(0, messageCount).flatMap(({ content }) => content)];
}

/** Cache marks move from request to request, and are no part of the content. */
const unmarked = (blocks: ReturnType<typeof blocksOf>) => blocks.map(({ cache_control: _, ...block }) => block);

function sign(request: MessagesRequest, messageCount: number, thinking: string | undefined) {
  return signatureOf(request.model, unmarked(blocksOf(request, messageCount)), thinking);
}

/** Reads and writes the prompt cache. A block counts as one token, and a request as 100 at least. */
function countInput(request: MessagesRequest, cache: Set<string>) {
  const blocks = blocksOf(request);
  const prefixes: string[] = [];
  for (const block of unmarked(blocks)) prefixes.push(signatureOf(prefixes.at(-1) ?? request.model, block));
  const marks = blocks.flatMap((block, at) => (block.cache_control ? [at] : []));
  const inReach = (at: number) => marks.some((mark) => at <= mark && at > mark - LOOK_BACK);
  const read = prefixes.findLastIndex((each, at) => inReach(at) && cache.has(each)) + 1;
  const written = (marks.at(-1) ?? -1) + 1 - read;
  for (const mark of marks) cache.add(String(prefixes[mark]));
  const input_tokens = Math.max(100, blocks.length) - read - written;
  return { input_tokens, cache_read_input_tokens: read, cache_creation_input_tokens: written };
}

function objection(request: MessagesRequest, headers: IncomingHttpHeaders) {
  const { tools = [], messages } = request;
  if (!headers["anthropic-version"]) return "anthropic-version: header is required";
  if (!request.max_tokens) return "max_tokens: Field required";
  if (messages.at(-1)?.role !== "user") return "The conversation must end with a user message.";
  if (blocksOf(request).filter((block) => block.cache_control).length > 4) {
    return "A maximum of 4 blocks with cache_control may be provided.";
  }
  return (
    badDeclarations(tools.map(({ name }) => name)) ??
    firstOf(tools, ({ input_schema: schema }, at) => {
      const keys = schemasIn(schema).flatMap(({ properties = {} }) => Object.keys(properties));
      const problem = badRoot(schema) ?? badNames(keys, /^[\w.-]{1,64}$/);
      return problem && `tools.${at}.custom.input_schema: ${problem}`;
    }) ??
    firstOf(messages, ({ content }, at) =>
      firstOf(content, (block, position) => {
        const problem = badBlock(request, at, block, content[position - 1]);
        return problem && `messages.${at}.content.${position}: ${problem}`;
      }),
    )
  );
}

function badBlock(request: MessagesRequest, at: number, block: ContentBlock, previous: ContentBlock | undefined) {
  const { type, id = "", name = "", tool_use_id } = block;
  if (type === "text") return !block.text?.trim() && "text content blocks must be non-empty";
  if (type === "thinking") {
    if (block.cache_control) return "A `thinking` block takes no cache_control.";
    return block.signature !== sign(request, at, block.thinking) && "Invalid `signature` in `thinking` block.";
  }
  if (type === "tool_use") {
    const answered = request.messages[at + 1]?.content.some((each) => each.tool_use_id === id);
    return answered
      ? badNames([id, name])
      : `\`tool_use\` ids were found without \`tool_result\` blocks immediately after: ${id}`;
  }
  if (!request.messages[at - 1]?.content.some((each) => each.id === tool_use_id)) {
    return `unexpected \`tool_use_id\` found in \`tool_result\` blocks: ${tool_use_id}`;
  }
  if (previous && previous.type !== "tool_result") return "`tool_result` blocks must come first.";
  return block.is_error && !block.content && "content cannot be empty if `is_error` is true";
}

function* events(reply: ScriptedReply, request: MessagesRequest, requestIndex: number, inputUsage: object) {
  let index = 0;
  function* block(content_block: object, deltas: object[], ends = true) {
    yield namedEvent("content_block_start", { index, content_block });
    for (const delta of deltas) yield namedEvent("content_block_delta", { index, delta });
    if (ends) yield namedEvent("content_block_stop", { index: index++ });
  }

  const usage = { ...inputUsage, output_tokens: 1 };
  yield namedEvent("message_start", {
    message: { id: `msg_${requestIndex}`, role: "assistant", model: request.model, usage },
  });
  if (reply.reasoning) {
    yield* block({ type: "thinking", thinking: "" }, [
      { type: "thinking_delta", thinking: reply.reasoning },
      { type: "signature_delta", signature: sign(request, request.messages.length, reply.reasoning) },
    ]);
  }
  const deltas = piecesOf(reply).map((text) => ({ type: "text_delta", text }));
  if (deltas.length > 0) yield* block({ type: "text", text: "" }, deltas, !reply.hang);
  if (reply.hang) return;
  for (const [position, { name, input }] of (reply.toolCalls ?? []).entries()) {
    yield* block({ type: "tool_use", id: `toolu_${requestIndex}_${position}`, name, input: {} }, [
      { type: "input_json_delta", partial_json: argumentsOf(input) },
    ]);
  }
  const stop_reason = reply.truncated ? "max_tokens" : reply.toolCalls?.length ? "tool_use" : "end_turn";
  yield namedEvent("message_delta", { delta: { stop_reason, stop_sequence: null }, usage: { output_tokens: 10 } });
  yield namedEvent("message_stop");
}
