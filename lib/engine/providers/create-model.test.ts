import { expect, onTestFinished, test, vi } from "vitest";
import { makeStep, makeTool, newConversation, scriptedModel } from "@/e2e/support/scripted-conversation";
import { createModel } from "./create-model";
import { testModel } from "./test-model";

const REMOTE = ["openai-compatible", "openai", "anthropic", "google"];
const KEY = "sk-very-secret";
const settings = (provider, fields) => ({
  provider,
  baseUrl: "http://model.example.com/v1",
  model: "m",
  apiKey: KEY,
  ...fields,
});
const failing = (status, message) =>
  vi.fn(async () =>
    Response.json({ type: "error", error: { type: "error", code: status, status: "ERROR", message } }, { status }),
  );
const streaming = (...answers) =>
  vi.fn(
    async () =>
      new Response(
        (answers.length > 1 ? answers.shift() : answers[0]).map((data) => `data: ${JSON.stringify(data)}\n\n`).join(""),
      ),
  );

test.each(REMOTE)("%s: an error has its status and message, without the key", async (provider) => {
  const result = await testModel(createModel(settings(provider), failing(401, `Bad key ${KEY}.`)));
  expect(result).toEqual({ ok: false, message: "The model's server answered 401: Bad key [redacted]." });
});

test.each(REMOTE)("%s: a server that is down is named as the cause", async (provider) => {
  const { url, close } = await scriptedModel([]);
  await close();
  const { message } = await testModel(createModel(settings(provider, { baseUrl: url }), fetch));
  expect(message).toMatch(/could not be reached.*127\.0\.0\.1:\d+ was refused/);
});

test.each(REMOTE)("%s: a web page in place of a model fails the test", async (provider) => {
  expect((await testModel(createModel(settings(provider), async () => new Response("<html></html>")))).ok).toBe(false);
});

test.each(["openai", "anthropic", "google"])("%s: nothing comes from the environment", async (provider) => {
  onTestFinished(() => vi.unstubAllEnvs());
  for (const name of ["OPENAI", "ANTHROPIC", "GOOGLE_GENERATIVE_AI"]) {
    vi.stubEnv(`${name}_API_KEY`, "from-env");
    vi.stubEnv(`${name}_BASE_URL`, "http://from-env.example.com");
  }
  const fetch = failing(401, "No key.");
  await testModel(createModel(settings(provider, { baseUrl: null, apiKey: null }), fetch));
  expect(fetch).toHaveBeenCalledOnce();
  expect(JSON.stringify(fetch.mock.calls)).not.toContain("from-env");
});

test("errors outside the provider's format, and inside a stream, keep their cause", async () => {
  const test = async (fetch) => (await testModel(createModel(settings("openai-compatible"), fetch))).message;
  expect(await test(async () => new Response("model not loaded", { status: 503 }))).toContain("503: model not loaded");
  expect(await test(streaming([{ error: { message: `No credit on ${KEY}` } }]))).toContain("No credit on [redacted]");
});

test.each(["openai-compatible", "anthropic"])("%s: the test makes a real request", async (provider) => {
  const { model, requests, headers } = await scriptedModel([], provider);
  expect(await testModel(model)).toEqual({ ok: true, message: "scripted answered." });
  expect(requests).toMatchObject([{ max_tokens: 32 }]);
  expect(JSON.stringify(headers)).toContain("sk-test-key");
});

test("a tool that a provider cannot take is named", async () => {
  const size = { type: "string", enum: Array.from({ length: 11_000 }, (_, n) => `size ${n}`) };
  const odd = makeTool("crm.odd", { inputSchema: { properties: { size } } });
  const run = (provider, fetch) =>
    newConversation().send(
      makeStep({ model: createModel(settings(provider), fetch), tools: [makeTool("crm.fine"), odd] }),
      "Hi",
    );
  expect((await run("google", failing(500, "Not reached."))).error).toContain("cannot take the tool crm__odd");
  expect((await run("anthropic", failing(400, "tools.1.custom.input_schema: invalid"))).error).toContain(
    "tool crm__odd",
  );
});
