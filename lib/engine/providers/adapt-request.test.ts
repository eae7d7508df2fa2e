import { expect, test } from "vitest";
import { calls, makeStep, makeTool, newConversation, scriptedModel } from "@/e2e/support/scripted-conversation";

const FIND = { reasoning: "A", text: "Looking.", ...calls("crm__find", { orderId: "7" }) };

test.each([
  ["openai-compatible", "qwen3", "google"],
  ["anthropic", "claude-sonnet-5", "google"],
  ["google", "gemini-3-flash", "google"],
  ["openai", "gpt-5", "openai-compatible"],
  ["google", "gemini-3-flash", "openai-compatible"],
])("a turn that %s, %s began goes on with Gemini 3 through %s", async (provider, modelId, next) => {
  const tools = [makeTool("crm.find", { approval: "ask" })];
  const chat = newConversation();
  const before = await scriptedModel([FIND], provider, modelId);
  expect(await chat.send(makeStep({ model: before.model, tools }), "Hi")).toMatchObject({ status: "waiting" });
  const { callId } = chat.of("approval.requested")[0];
  const after = await scriptedModel([], next, "gemini-3-pro");
  const outcome = await chat.send(makeStep({ model: after.model, tools }), { kind: "answer", callId, approve: true });
  expect(outcome).toMatchObject({ status: "completed" });
  expect(after.sent(0)).toContain("skip_thought_signature_validator");
});

test("Anthropic reads all of the previous request from its cache, and the prefix in a new conversation", async () => {
  const many = { toolCalls: Array.from({ length: 15 }, () => FIND.toolCalls[0]) };
  const { model } = await scriptedModel([many, FIND], "anthropic");
  const call = async () => ({ output: "", isError: true });
  const step = makeStep({ model, tools: [makeTool("crm.find", { call })] });
  const usage = async (message) => {
    const chat = newConversation();
    await chat.send(step, message);
    return chat.of("model.responded").map(({ usage }) => [usage.input, usage.cached]);
  };
  // The server counts blocks: the tool, the system prompt and the message, then 30 more, which is past the look-back.
  expect(await usage("Hi")).toEqual([
    [100, 0],
    [100, 3],
    [100, 33],
  ]);
  expect(await usage("Hello")).toEqual([[100, 2]]);
});

test.each([
  ["claude-opus-4-1", 32_000],
  ["claude-of-next-year", 128_000],
  ["our-gateway-name", 16_384],
])("Anthropic's %s may write %d tokens", async (modelId, max_tokens) => {
  const { model, requests } = await scriptedModel([], "anthropic", modelId);
  await newConversation().send(makeStep({ model }), "Hi");
  expect(requests).toMatchObject([{ max_tokens }]);
});

const MARK = { type: "text", text: "More", cache_control: { type: "ephemeral" } };
const SERVERS = [
  [
    "openai-compatible",
    "gemini-3-pro",
    "/chat/completions",
    {
      "does not match": (body) => (body.tools[0].function.name = "crm.find"),
      "missing items": (body) => (body.tools[0].function.parameters.properties.list = { type: "array" }),
      "Pattern must": (body) => (body.tools[0].function.parameters.properties.orderId.pattern = "\\S"),
      "no tool message": (body) => body.messages.pop(),
      "answers no call": (body) => body.messages.splice(2, 1),
      "not valid JSON": (body) => (body.messages[2].tool_calls[0].function.arguments = "{"),
      "missing a thought": (body) => delete body.messages[2].tool_calls[0].extra_content,
    },
  ],
  [
    "openai",
    "gpt-5",
    "/responses",
    {
      "no API key": (_, headers) => delete headers.authorization,
      "must be false": (body) => (body.tools[0].strict = true),
      "not persisted": (body) => delete body.input[2].encrypted_content,
      "not be verified": (body) => (body.model = "gpt-6"),
      "required 'reasoning' item": (body) => body.input.splice(2, 1),
      "required following item": (body) => body.input.splice(3),
      "No tool output": (body) => body.input.pop(),
      "No tool call": (body) => body.input.splice(4, 1),
    },
  ],
  [
    "anthropic",
    "claude-sonnet-5",
    "/messages",
    {
      "no API key": (_, headers) => delete headers["x-api-key"],
      "anthropic-version": (_, headers) => delete headers["anthropic-version"],
      "Invalid `signature`": (body) => body.tools.pop(),
      "maximum of 4": (body) => body.messages[2].content.push(MARK),
      "does not match": (body) => (body.tools[0].input_schema.properties.$top = {}),
      "non-empty": (body) => (body.messages[1].content[1].text = ""),
      "without `tool_result`": (body) => body.messages[2].content.pop(),
      "must come first": (body) => body.messages[2].content.unshift({ type: "text", text: "First" }),
      "unexpected `tool_use_id`": (body) => body.messages[1].content.pop(),
    },
  ],
  [
    "google",
    "gemini-3-pro",
    "/models/gemini-3-pro:streamGenerateContent?alt=sse",
    {
      "no API key": (_, headers) => delete headers["x-goog-api-key"],
      "does not match": (body) => (body.tools[0].functionDeclarations[0].name = "1st"),
      "Unknown name": (body) => (body.tools[0].functionDeclarations[0].parameters.const = 1),
      "missing a thought": (body) => delete body.contents[1].parts[2].thoughtSignature,
      Corrupted: (body) => (body.contents[1].parts[2].thoughtSignature = "other"),
      "number of function response": (body) =>
        body.contents.push({ role: "user", parts: [body.contents[2].parts.pop()] }),
      "immediately after": (body) => body.contents.splice(1, 1),
    },
  ],
];

test.each(SERVERS)("the server for %s rejects what the provider would", async (provider, modelId, path, faults) => {
  const reply = { ...FIND, toolCalls: [...FIND.toolCalls, ...FIND.toolCalls] };
  const { model, requests, headers, url } = await scriptedModel([reply], provider, modelId);
  await newConversation().send(makeStep({ model, tools: [makeTool("crm.find")] }), "Hi");
  const post = (change) => {
    const [body, { "content-length": _, ...sent }] = structuredClone([requests[1], headers[1]]);
    change(body, sent);
    return fetch(url + path, { method: "POST", headers: sent, body: JSON.stringify(body) });
  };
  expect((await post(() => {})).status).toBe(200);
  for (const [message, change] of Object.entries(faults)) {
    expect((await (await post(change)).json()).error.message).toContain(message);
  }
});
