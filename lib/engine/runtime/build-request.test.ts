import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import {
  activates,
  calls,
  makeSkill,
  makeStep,
  makeTool,
  newConversation,
  scriptedModel,
} from "@/e2e/support/scripted-conversation";
import { describeOffer } from "./describe-offer";
import { previewStep } from "./preview-step";

const skills = [
  makeSkill("refunds", { body: "Refund within 30 days. ".repeat(200), tools: [makeTool("crm.lookup_order")] }),
  makeSkill("deploy", { modelInvocable: false }),
  makeSkill("style", { preload: true }),
];
const thoughts = (request) =>
  request.messages.flatMap((message) => message.content).flatMap((block) => block.thinking ?? []);
const total = (tokens) => Object.values(tokens).reduce((sum, each) => sum + each);

test("reasoning is replayed to Anthropic only under the prefix that it was signed over", async () => {
  const { model, requests } = await scriptedModel(
    [
      { reasoning: "A", ...activates("refunds") },
      { reasoning: "B", ...calls("crm__lookup_order", { orderId: "7" }) },
      { reasoning: "C", text: "Shipped." },
      { reasoning: "D", text: "Welcome." },
    ],
    "anthropic",
  );
  const step = makeStep({ model, skills });
  const chat = newConversation();
  expect(await chat.send(step, "Refund order 7")).toEqual({ status: "completed", text: "Shipped." });
  expect(chat.of("notice")).toMatchObject([{ message: expect.stringContaining("One earlier reasoning block") }]);
  expect(await chat.send(step, "Thanks")).toEqual({ status: "completed", text: "Welcome." });
  expect(chat.of("notice")).toEqual([]);

  const blocked = makeStep({ model, skills: skills.with(0, { ...skills[0], version: 2 }) });
  expect(await chat.send(blocked, "And now?")).toMatchObject({ status: "completed" });
  expect(requests.map(thoughts)).toEqual([[], [], ["B"], ["B", "C"], []]);
});

test("a withdrawal that changes only an earlier message drops reasoning too, and a failed request does not", async () => {
  const { model, requests } = await scriptedModel(
    [activates("plain"), { reasoning: "A", text: "Hi" }, { status: 400, error: "Overloaded" }],
    "anthropic",
  );
  const step = (version) => makeStep({ model, skills: [makeSkill("plain", { version })] });
  const chat = newConversation();
  for (const text of ["One", "Two", "Three"]) await chat.send(step(1), text);
  expect(await chat.send(step(2), "Four")).toMatchObject({ status: "completed" });
  expect(requests.map(thoughts)).toEqual([[], [], ["A"], ["A"], []]);
});

test("stored requests load as they were sent, and no part is stored twice", async () => {
  const { model, requests } = await scriptedModel([activates("refunds")]);
  const step = makeStep({ model, skills });
  const chat = newConversation();
  const growth = [];
  for (let turn = 0; turn < 12; turn++) {
    const before = chat.parts.length;
    await chat.send(step, `Message ${turn}`);
    growth.push(chat.parts.length - before);
  }
  expect(growth.at(-1)).toBe(growth[2]);
  expect(new Map(chat.parts).size).toBe(chat.parts.length);
  for (const [hash, text] of chat.parts) expect(createHash("sha256").update(text).digest("hex")).toBe(hash);

  const [view] = await chat.requests();
  const [system, ...messages] = requests.at(-1).messages;
  expect(view.system).toBe(system.content);
  expect(view.tools.map((tool) => tool.inputSchema)).toEqual(
    requests.at(-1).tools.map((tool) => tool.function.parameters),
  );
  expect(view.messages.map(({ role, parts }) => [role, parts[0].text])).toEqual(
    messages.map((message) => [message.role, message.content || message.tool_calls[0].function.arguments]),
  );
});

test("a preview is the request that a run makes", async () => {
  const { model } = await scriptedModel([activates("refunds")]);
  const step = makeStep({ model, skills });
  const [before, after] = [await previewStep(step, []), await previewStep(step, ["refunds"])];
  const chat = newConversation();
  await chat.send(step, before.request.messages[0].parts[0].text);
  expect(await chat.requests()).toEqual([before.request, after.request]);
  expect(chat.of("model.requested").map((event) => event.tokens)).toEqual([before.tokens, after.tokens]);
  expect(after.tokens.skills - before.tokens.skills).toBeGreaterThan(skills[0].bodyTokens);
  expect(JSON.stringify(await previewStep(step, ["deploy"]))).toMatch(/\/deploy .*BODY OF deploy/);

  const preloaded = await previewStep(makeStep({ skills: skills.map((skill) => ({ ...skill, preload: true })) }), []);
  expect(before.tokensIfAllPreloaded / total(preloaded.tokens)).toBeCloseTo(1, 0.7);
});

test("the offer follows the conversation", async () => {
  const step = makeStep({ skills, tools: [makeTool("crm.search", { approval: "ask" })] });
  const chat = newConversation();
  const [fresh] = await describeOffer([step], []);
  expect(fresh.skills.map((skill) => skill.state)).toEqual(["manual", "advertised", "active"]);
  await chat.send(step, "/refunds");
  const [later] = await describeOffer([step], Object.freeze(chat.transcript()));
  expect(later.tools.slice(0, -1)).toEqual(fresh.tools);
  expect(later.tools.slice(1)).toMatchObject([
    { name: "read_skill_resource", builtIn: true },
    { name: "crm.search", skill: null, approval: "ask" },
    { name: "write_work_file", builtIn: true },
    { name: "crm.lookup_order", skill: "refunds", builtIn: false },
  ]);
});
