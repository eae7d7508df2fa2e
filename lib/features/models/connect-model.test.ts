import { expect, test } from "vitest";
import { apply } from "@/e2e/support/api-helpers";
import { REFUNDS_BODY } from "@/e2e/support/helpdesk-scenario";
import { activates, calls, SCRIPTED_SERVERS } from "@/e2e/support/scripted-conversation";
import { startHelpdesk, untilTestEnds } from "@/e2e/support/test-workspace";
import { signatureOf } from "@/e2e/support/wire-rules";

const LOOKUP = "crm__lookup_order";
const TURNS = [
  { text: "One moment.", ...activates("refunds") },
  calls(LOOKUP, '{"id": "A-10'),
  {
    toolCalls: [LOOKUP, "read_skill_resource"].map((name) => ({
      name,
      input: name === LOOKUP ? { id: "A-1042" } : { skill: "refunds", path: "references/policy.md" },
    })),
  },
  { text: "It was delivered." },
  calls(LOOKUP, { id: "A-1042" }),
  { text: "Still delivered.", cached: 12 },
];

/** The last column is what the last request must hold of the model's earlier reasoning. */
const MODELS = [
  ["openai-compatible", "qwen3", '"reasoning_content":"Thought 2"'],
  ["openai-compatible", "gemini-3-pro", signatureOf("gemini-3-pro", LOOKUP)],
  ["openai", "gpt-5", signatureOf("gpt-5", "rs_2")],
  // The adapter cannot tell from a gateway's name that the model reasons.
  ["openai", "our-deployment", '"store":false'],
  ["anthropic", "claude-sonnet-5", '"thinking":"Thought 2"'],
  ["google", "gemini-3-pro", signatureOf("gemini-3-pro", LOOKUP)],
];

async function switchModel(api, provider, model, replies) {
  const server = await untilTestEnds(
    SCRIPTED_SERVERS[provider]((_, n) => ({ ...replies[n], reasoning: `Thought ${n}` })),
  );
  await apply(api, { kind: "Model", name: "main", provider, baseUrl: server.url, model, apiKey: "sk-key" });
  return server;
}

test.each(MODELS)("%s, %s: activates, calls and answers, then takes a second turn", async (provider, model, kept) => {
  const { api, chat, crm } = await startHelpdesk();
  const server = await switchModel(api, provider, model, TURNS);

  const first = await chat("Refund A-1042");
  expect(first.at(-1)).toMatchObject({ status: "completed", text: expect.stringContaining("It was delivered.") });
  expect(first.filter(({ type }) => type === "tool.result")).toMatchObject([
    { name: "activate_skill", isError: false },
    { name: "crm.lookup_order", isError: true },
    { name: "crm.lookup_order", isError: false },
    { name: "read_skill_resource", isError: false },
  ]);
  const second = await chat("And now?", { conversationId: first[0].conversationId });
  expect(second.at(-1)).toMatchObject({ status: "completed", text: "Still delivered." });
  expect(crm.requests).toHaveLength(2);

  const firstHolding = (text) => server.requests.findIndex((request) => JSON.stringify(request).includes(text));
  expect([REFUNDS_BODY, "not valid JSON", "Escalate anything"].map(firstHolding)).toEqual([1, 2, 3]);
  expect(server.requests).toHaveLength(TURNS.length);
  expect(JSON.stringify(server.requests.at(-1))).toContain(kept);
  const { usage } = second.findLast(({ type }) => type === "model.responded");
  expect(usage).toMatchObject({ input: 100, output: 10 });
  expect(usage.cached).toBeGreaterThanOrEqual(12);
});

test("one conversation passes from each model to the next", async () => {
  const { api, chat } = await startHelpdesk();
  let conversationId: string | undefined;
  for (const [provider, model] of [...MODELS, MODELS[2], MODELS[0]]) {
    await switchModel(api, provider, model, [TURNS[0], TURNS[2], { text: `${model} answers.` }]);
    const events = await chat("Refund A-1042", { conversationId });
    expect(events.at(-1)).toMatchObject({ status: "completed", text: expect.stringContaining(`${model} answers.`) });
    conversationId = events[0].conversationId;
  }
});
