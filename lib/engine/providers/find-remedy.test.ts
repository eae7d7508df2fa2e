import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { readResponse } from "@/lib/engine/runtime/read-response";
import { createModel } from "./create-model";
import { ModelError } from "./model-error";

const COMPATIBLE = "openai-compatible";
const retry = (afterMilliseconds?: number) => ({ kind: "retry", afterMilliseconds });
const compact = (contextWindow?: number) => ({ kind: "compact", contextWindow });
const answer = (status, error, headers = {}) => Response.json({ type: "error", error }, { status, headers });
const stream = (...events) => new Response(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
const google = (code, message, ...details) => answer(code, { code, status: "ERROR", message, details });
const quota = (quotaId) =>
  google(
    429,
    "You exceeded your current quota, please check your plan and billing details.",
    { violations: [{ quotaId }] },
    { retryDelay: "7.5s" },
  );
const limited = { type: "rate_limit_error", message: "Slow down." };
const overloaded = { type: "error", error: { type: "overloaded_error", message: "Overloaded" } };
const started = { type: "message_start", message: { id: "1", usage: { input_tokens: 1 } } };
const writing = { type: "response.output_item.added", output_index: 0, item: { type: "message", id: "msg_1" } };
const failed = (code, message) => ({
  type: "response.failed",
  sequence_number: 1,
  response: { error: { code, message } },
});

async function remedyOf(provider, fetch, baseUrl = "http://model.example.com/v1") {
  const model = createModel({ provider, baseUrl, model: "m", apiKey: "sk-key" }, fetch);
  const error = await model
    .doStream({ prompt: [{ role: "user", content: [{ type: "text", text: "Hi" }] }] })
    .then(({ stream }) => readResponse(stream, [], new AbortController().signal, () => {}))
    .catch((error) => error);
  expect(error).toBeInstanceOf(ModelError);
  return error.remedy;
}

test.each([
  ["anthropic", answer(429, limited, { "retry-after": "3" }), retry(3000)],
  ["anthropic", answer(429, { ...limited, details: { error_code: "enforced_spend_limit_reached" } }), undefined],
  ["anthropic", answer(529, overloaded.error), retry()],
  ["anthropic", answer(500, overloaded.error, { "x-should-retry": "false" }), undefined],
  ["anthropic", answer(400, limited, { "x-should-retry": "true" }), retry()],
  ["anthropic", stream(overloaded), retry()],
  ["anthropic", stream(started, overloaded), retry()],
  [
    "anthropic",
    stream(started, { type: "error", error: { type: "invalid_request_error", message: "No." } }),
    undefined,
  ],
  ["openai", answer(429, limited, { "retry-after": "1", "retry-after-ms": "250" }), retry(250)],
  ["openai", answer(429, { code: "insufficient_quota", message: "You exceeded your current quota." }), undefined],
  ["openai", answer(408, limited, { "retry-after": "Wed, 21 Oct 2015 07:28:00 GMT" }), retry(0)],
  ["openai", answer(409, limited), retry()],
  ["openai", answer(401, { message: "Incorrect API key." }), undefined],
  ["openai", stream(writing, failed("rate_limit_exceeded", "Please try again in 1.5s.")), retry(1500)],
  ["openai", stream(writing, failed("insufficient_quota", "No credit.")), undefined],
  ["openai", stream(failed("context_length_exceeded", "Your input is too large.")), compact()],
  ["google", quota("GenerateRequestsPerMinutePerProjectPerModel"), retry(7500)],
  ["google", quota("GenerateRequestsPerDayPerProjectPerModel"), undefined],
  ["google", stream({ error: { code: 503, status: "UNAVAILABLE", message: "The model is overloaded." } }), retry()],
  [
    "google",
    google(400, "The input token count (1200000) exceeds the maximum number of tokens allowed (1048576)."),
    compact(1048576),
  ],
  [COMPATIBLE, new Response("Bad Gateway", { status: 502 }), retry()],
  [COMPATIBLE, stream({ error: { code: 502, message: "Provider disconnected" } }), retry()],
  [COMPATIBLE, answer(500, { message: "the request exceeds the available context size", n_ctx: 4096 }), compact(4096)],
  [COMPATIBLE, stream({ error: "The model is loaded with context length of only 8192 tokens." }), compact(8192)],
])("case %#: %s", async (provider, response, remedy) => {
  expect(await remedyOf(provider, async () => response)).toEqual(remedy);
});

test.each([
  ["prompt is too long: 213462 tokens > 200000 maximum", 200000],
  ["input length and `max_tokens` exceed context limit: 190000 + 32000 > 200000", 200000],
  ["This model's maximum context length is 32768 tokens. However, you requested 40000 tokens.", 32768],
  ["The decoder prompt (length 5000) is longer than the maximum model length of 4096.", 4096],
  ["request (9000 tokens) exceeds the available context size (8192 tokens), try increasing it", 8192],
  ["The number of tokens to keep from the initial prompt is greater than the context length", undefined],
  ["prompt too long; exceeded max context length by 120 tokens", undefined],
])("too long: %s", async (message, window) => {
  expect(await remedyOf(COMPATIBLE, async () => answer(400, { message }))).toEqual(compact(window));
});

test("a lost connection is retried; a refused one and a refusal of the guard are not", async () => {
  const server = createServer((request, response) => {
    if (request.url.startsWith("/early")) request.socket.resetAndDestroy();
    else response.writeHead(200).write(": waiting\n\n", () => request.socket.destroy());
  });
  onTestFinished(() => void server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  expect(await remedyOf(COMPATIBLE, fetch, `${url}/early`)).toEqual(retry());
  expect(await remedyOf(COMPATIBLE, fetch, `${url}/late`)).toEqual(retry());
  await once(server.close(), "close");
  expect(await remedyOf(COMPATIBLE, fetch, url)).toBeUndefined();
  const refusal = Object.assign(new Error("It is a private address."), { code: "ADDRESS_REFUSED" });
  expect(await remedyOf(COMPATIBLE, () => Promise.reject(refusal))).toBeUndefined();
});
