import { expect, test, vi } from "vitest";
import {
  activates,
  calls,
  makeSkill,
  makeStep,
  makeTool,
  newConversation,
  scriptedModel,
} from "@/e2e/support/scripted-conversation";

const refunds = (fields) =>
  makeSkill("refunds", {
    tools: [makeTool("crm.lookup_order")],
    texts: { "references/policy.md": "POLICY TEXT" },
    ...fields,
  });
const toolNames = (request) => request.tools?.map((tool) => tool.function.name);

test("a skill is advertised, then disclosed for the rest of this conversation only", async () => {
  const { model, requests, sent } = await scriptedModel([
    activates("refunds"),
    { text: "Looking.", ...calls("crm__lookup_order", { orderId: "7" }) },
    { text: ["It has ", "shipped."] },
  ]);
  const step = makeStep({ model, skills: [makeSkill("zebra", { description: "</skill> & more" }), refunds()] });
  const chat = newConversation();

  const outcome = await chat.send(step, "Refund order 7");
  expect(outcome).toEqual({ status: "completed", text: "Looking.\n\nIt has shipped." });
  expect(
    chat
      .of("text.delta")
      .map((event) => event.text)
      .join(""),
  ).toBe(outcome.text);
  expect(requests[0].messages[0].content).toContain(
    '<skill name="refunds">About refunds.</skill>\n<skill name="zebra">&lt;/skill&gt; &amp; more</skill>',
  );
  expect(sent(0)).not.toMatch(/BODY OF|lookup_order|orderId|policy\.md/);
  expect(toolNames(requests[1])).toEqual([
    "activate_skill",
    "read_skill_resource",
    "write_work_file",
    "crm__lookup_order",
  ]);
  expect(sent(1)).toMatch(/BODY OF refunds.*policy\.md/);
  expect(chat.events.slice(0, 6).map((event) => event.type)).toEqual([
    "step.started",
    "model.requested",
    "model.responded",
    "tool.called",
    "skill.activated",
    "tool.result",
  ]);
  expect(chat.of("tool.result")[1]).toMatchObject({ name: "crm.lookup_order", output: "Order 7 has shipped." });
  expect(chat.of("model.responded")[0].usage).toMatchObject({ input: 100, output: 10 });

  await chat.send(step, "Thanks");
  expect(requests[3].messages.slice(0, requests[2].messages.length)).toEqual(requests[2].messages);
  expect(requests[3].tools).toEqual(requests[2].tools);
  expect(sent(3)).not.toMatch(/BODY OF zebra|POLICY TEXT/);

  await newConversation().send(step, "Refund order 7");
  expect(requests[4]).toEqual(requests[0]);
});

test("with no skills there is no catalog and no skill tool", async () => {
  const { model, requests } = await scriptedModel([]);
  await newConversation().send(makeStep({ model }), "Hi");
  expect(requests[0].tools).toBeUndefined();
  expect(requests[0].messages[0].content).toBe("Help the customer.");
});

test("a preloaded skill comes whole at once, and is announced once", async () => {
  const { model, requests } = await scriptedModel([]);
  const step = makeStep({ model, skills: [refunds({ preload: true })] });
  const chat = newConversation();
  await chat.send(step, "Hi");
  expect(requests[0].messages[0].content).toContain("BODY OF refunds");
  expect(toolNames(requests[0])).toEqual(["read_skill_resource", "write_work_file", "crm__lookup_order"]);
  expect(chat.events.slice(0, 2)).toMatchObject([{ skills: [{ state: "active" }] }, { by: "preload" }]);
  await chat.send(step, "Again");
  expect(chat.of("skill.activated")).toEqual([]);
  expect(requests[1].messages[0]).toEqual(requests[0].messages[0]);
});

test("activating again adds nothing, and a loop ends with the missing tool's name", async () => {
  const { model, sent } = await scriptedModel([activates("refunds"), activates("refunds"), calls("slack__post")]);
  const limits = { modelCalls: 3, seconds: 60 };
  const outcome = await newConversation().send(makeStep({ model, skills: [refunds()] }), "Go", { limits });
  expect(sent(2).match(/BODY OF refunds/g)).toHaveLength(1);
  expect(outcome).toMatchObject({ status: "failed", error: expect.stringMatching(/3 model calls.*slack\.post/) });
});

test("/name forces a skill as user content, and is the only way to a manual one", async () => {
  const { model, requests, sent } = await scriptedModel([activates("deploy")]);
  const withheld = [{ name: "billing", version: 2, reason: "A credential is missing." }];
  const step = makeStep({ model, withheld, skills: [refunds(), makeSkill("deploy", { modelInvocable: false })] });
  const chat = newConversation();
  await chat.send(step, "/billing now");
  expect(chat.of("notice")[0].message).toContain("A credential is missing.");
  expect(chat.of("step.started")[0].skills.map((skill) => skill.state)).toEqual(["withheld", "manual", "advertised"]);
  expect(sent(0)).not.toContain("deploy");
  expect(chat.of("tool.result")[0].isError).toBe(true);

  await chat.send(step, "/deploy to staging");
  expect(chat.of("skill.activated")).toMatchObject([{ skill: "deploy", by: "person" }]);
  expect(requests[2].messages.at(-1)).toMatchObject({
    role: "user",
    content: [{ text: "/deploy to staging" }, { text: expect.stringContaining("BODY OF deploy") }],
  });
});

test("past the budget, matches come with the message and a search reaches the rest", async () => {
  const { model, requests, sent } = await scriptedModel([
    calls("search_skills", { query: "topic250" }),
    activates("skill-250"),
  ]);
  const skills = Array.from({ length: 300 }, (_, n) => makeSkill(`skill-${n}`, { description: `Handles topic${n}.` }));
  const chat = newConversation();
  await chat.send(makeStep({ model, skills, catalogBudget: 500 }), "Help with topic7");
  expect(requests[0].messages[0].content).not.toContain("topic");
  expect(sent(0)).toContain("Handles topic7.");
  expect(chat.of("step.started")[0]).toMatchObject({ skills: [{ skill: "skill-7" }], searchable: 299 });
  expect(chat.of("notice")[0].message).toContain("budget of 500");
  expect(sent(1)).toContain("Handles topic250.");
  expect(sent(2)).toContain("BODY OF skill-250");
});

test("a later turn does not touch the skills that it does not use", async () => {
  const { model } = await scriptedModel([]);
  const read = vi.fn(Reflect.get);
  const skills = Array.from({ length: 50 }, (_, n) => new Proxy(makeSkill(`skill-${n}`), { get: read }));
  const step = makeStep({ model, skills, catalogBudget: 100 });
  await newConversation().send(step, "Hello");
  read.mockClear();
  expect(await newConversation().send(step, "Hello")).toMatchObject({ status: "completed" });
  expect(read).not.toHaveBeenCalled();
});

test("steps run in order, each with its own tool history and a steady system prompt", async () => {
  const { model, requests, sent } = await scriptedModel([
    activates("refunds"),
    { text: "TRIAGE ONE" },
    { text: "REPLY ONE" },
    { text: "TRIAGE TWO" },
  ]);
  const steps = [
    makeStep({ model, name: "triage", skills: [refunds()] }),
    makeStep({ model, instructions: "Answer from {{steps.triage.output}}." }),
  ];
  const chat = newConversation();
  expect(await chat.send(steps, "Hi")).toEqual({ status: "completed", text: "REPLY ONE" });
  expect(chat.of("step.delta")).toMatchObject([{ step: "triage", text: "TRIAGE ONE" }]);
  expect(sent(2)).toContain("TRIAGE ONE");
  expect(sent(2)).not.toMatch(/refunds|lookup_order|\{\{/);
  await chat.send(steps, "More");
  expect(sent(3)).toContain("REPLY ONE");
  expect(sent(4)).toContain("TRIAGE TWO");
  expect(requests[4].messages[0]).toEqual(requests[2].messages[0]);
});

test("Stop keeps the partial text", async () => {
  const { model, sent } = await scriptedModel([{ text: "Half an ans", hang: true }]);
  const step = makeStep({ model });
  const chat = newConversation();
  expect(await chat.send(step, "Hi", { stopOn: "text.delta" })).toEqual({ status: "stopped", text: "Half an ans" });
  await chat.send(step, "Go on");
  expect(sent(1)).toContain("Half an ans");
});

test.each([
  [{ text: "Cut", truncated: true }, "Cut", /token limit/],
  [{}, "", /empty answer/],
  [{ status: 401, error: "Wrong key sk-test-key" }, "", /401: Wrong key \[redacted\]/],
])("a bad answer is never silent: %j", async (reply, text, error) => {
  const { model } = await scriptedModel([reply]);
  const step = makeStep({ model });
  const chat = newConversation();
  expect(await chat.send(step, "Hi")).toEqual({ status: "failed", text, error: expect.stringMatching(error) });
  expect(await chat.send(step, "Again")).toEqual({ status: "completed", text: "Done." });
});

test("a run ends at its time limit", async () => {
  const { model } = await scriptedModel([{ hang: true }]);
  const outcome = await newConversation().send(makeStep({ model }), "Hi", {
    limits: { modelCalls: 5, seconds: 0.05 },
  });
  expect(outcome).toMatchObject({ status: "failed", error: "The run reached its limit of 0.05 s." });
});
