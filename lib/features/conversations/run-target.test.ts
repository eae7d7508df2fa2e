import { expect, test } from "vitest";
import { apply, collect, publish } from "@/e2e/support/api-helpers";
import { crmConfig, helpdeskAgent, REFUNDS_BODY, refundsSkill } from "@/e2e/support/helpdesk-scenario";
import { activates, calls } from "@/e2e/support/scripted-conversation";
import { startHelpdesk } from "@/e2e/support/test-workspace";

const refund = calls("crm__refund", { orderId: "A-1042", amount: 5 });
const ofType = (events, wanted) => events.filter(({ type }) => type === wanted);

test("a rerun starts from a copy of what came before, on the version and model asked for", async () => {
  const { api, chat, model, server } = await startHelpdesk([activates("refunds")]);
  const sent = () => JSON.stringify(model.requests.at(-1));
  const [{ conversationId }] = await chat("First");
  const [{ runId: rerunOf }] = await chat("Second", { conversationId });
  await chat("Third", { conversationId });
  await publish(api, "support", refundsSkill({ body: "The newer rule." }));
  await apply(api, { kind: "Model", name: "other", provider: "openai-compatible", baseUrl: model.url, model: "other" });
  expect(await api.conversations.offer({ name: "helpdesk", conversationId })).toMatchObject({ changed: true });

  const [newest] = await chat("Edited", { rerunOf });
  expect(sent()).toMatch(/First.*Edited.*The newer rule/);
  expect(sent()).not.toMatch(new RegExp(`Second|Third|${REFUNDS_BODY}`));
  expect(await api.conversations.offer({ name: "helpdesk", ...newest })).toMatchObject({ changed: false });

  await publish(api, "support", refundsSkill({ body: "The newest rule." }));
  await chat("Later", { conversationId: newest.conversationId });
  expect(sent()).toContain("The newer rule.");

  const variant = { model: "other", versions: { refunds: 1 } };
  const [older] = await chat("Edited", { rerunOf, variant });
  expect((await api.conversations.get({ id: conversationId })).runs).toHaveLength(3);
  await api.conversations.delete({ id: conversationId });
  expect(await server.platform.database.read.requestPart.count({ where: { text: { contains: "Second" } } })).toBe(0);
  await chat("More", { conversationId: older.conversationId });
  expect(model.requests.at(-1).model).toBe("other");
  expect(sent()).toContain(REFUNDS_BODY);
  const copy = await api.conversations.get({ id: older.conversationId });
  expect(copy.variant).toEqual(variant);
  expect(copy.runs.map(({ events }) => events[0].input.text)).toEqual(["First", "Edited", "More"]);
  for (const { id, events } of copy.runs) {
    expect(events[0].runId).toBe(id);
    expect((await api.runs.request({ id, seq: ofType(events, "model.requested")[0].seq })).system).toContain("refunds");
  }
  await expect(api.runs.share({ id: copy.runs[0].id, shared: true })).rejects.toThrow("Share the original");
  expect((await chat("Again", { rerunOf: copy.runs[0].id })).at(-1)).toMatchObject({ status: "completed" });
});

test("a variant takes the tester's own grants, and runners get neither it nor canned results", async () => {
  const { api, chat, serviceAccount } = await startHelpdesk();
  const [tester, runner] = [await serviceAccount("tester"), await serviceAccount("runner")];
  const grants = ["tester", "runner"].map((role) => ({ to: `service:${role}`, role }));
  await apply(api, { ...helpdeskAgent(), grants });
  await api.agents.release({ name: "helpdesk" });
  await expect(chat("Hi", { variant: { model: "main" } }, tester)).rejects.toThrow('There is no model "main"');
  await expect(chat("Hi", { variant: { versions: { refunds: 1 } } }, tester)).rejects.toThrow('"use" permission');
  await expect(chat("Hi", { variant: { versions: { refunds: 9 } } })).rejects.toThrow("has no version 9");
  await expect(chat("Hi", { variant: { step: "nope" } })).rejects.toThrow('no step "nope"');
  for (const input of [{ variant: { step: "answer" } }, { canned: { "crm.lookup_order": "x" } }]) {
    await expect(chat("Hi", { ...input, draft: false }, runner)).rejects.toThrow('"test" permission');
  }
  const [{ runId }] = await chat("Hi", { draft: false });
  await expect(chat("Hi", { rerunOf: runId, draft: false }, runner)).rejects.toThrow("There is no run");
});

test("one step runs alone, with the outputs that it is given", async () => {
  const { api, chat, model } = await startHelpdesk();
  const agent = helpdeskAgent({}, { instructions: "Use {{steps.triage.output}}." });
  await apply(api, { ...agent, steps: [{ name: "triage", model: "main" }, ...agent.steps] });
  const events = await chat("Hi", { variant: { step: "answer", outputs: { triage: "It is urgent." } } });
  expect(ofType(events, "step.started")).toMatchObject([{ step: "answer" }]);
  expect(JSON.stringify(model.requests)).toContain("It is urgent.");
});

test("a canned result stands in for the call and its approval, also after another call waited", async () => {
  const { api, chat, crm, model } = await startHelpdesk([calls("crm__search_articles"), refund]);
  const tools = { "crm.refund": "prod", "crm.search_articles": "prod" };
  await apply(api, helpdeskAgent({}, { tools, approvals: { "crm.search_articles": "ask" } }));
  await expect(chat("Go", { canned: { "crm.refnud": "x" } })).rejects.toThrow(
    '"crm.refnud", but this run has no such tool',
  );
  const first = await chat("Go", { canned: { "crm.refund": "Pretend it worked." } });
  const id = first[0].runId;
  await api.runs.answer({ id, callId: ofType(first, "approval.requested")[0].callId, approve: false });
  const events = await collect(api.runs.watch({ id }));
  expect(ofType(events, "tool.result")[1]).toMatchObject({ output: "Pretend it worked.", canned: true });
  expect(events.at(-1)).toMatchObject({ status: "completed", usage: { input: 300, output: 30 } });
  expect(JSON.stringify(model.requests.at(-1))).toContain("Pretend it worked.");
  expect(crm.requests).toEqual([]);
});

test("the trace shows the request that was sent, without the config's address or credential", async () => {
  const { api, chat, crm } = await startHelpdesk([refund]);
  const agent = helpdeskAgent({}, { tools: { "crm.refund": "prod" }, approvals: { "crm.refund": "allow" } });
  await apply(api, crmConfig(`${crm.url}/?key=in-the-address`), agent);
  const [{ request }] = ofType(await chat("Go"), "tool.result");
  expect(request).toMatch(
    /^POST \{config\}\/refunds\n.*authorization: \[redacted\]\n.*\n\n\{"orderId":"A-1042","amount":5\}$/s,
  );
});

test.each([
  [{ modelCalls: 2 }, "2 model calls"],
  [{ tokens: 200 }, "200 tokens"],
  [{ seconds: 1 }, "1 s"],
])("the limit %j ends the run, and a runner is told which", async (limits, words) => {
  const { api, chat, serviceAccount } = await startHelpdesk([calls("nope"), calls("nope"), { text: "…", hang: true }]);
  const runner = await serviceAccount("runner");
  await apply(api, { ...helpdeskAgent(), limits, grants: [{ to: "everyone", role: "runner" }] });
  await api.agents.release({ name: "helpdesk" });
  const error = `The run reached its limit of ${words}.`;
  expect((await chat("Hi", { draft: false }, runner)).at(-1)).toMatchObject({ status: "failed", error });
});

test("of two messages sent at once, one runs and the other is refused whole", async () => {
  const { api, chat } = await startHelpdesk([{ text: "Hello" }, { text: "…", hang: true }]);
  const [{ conversationId }] = await chat("Hi");
  const sent = await Promise.allSettled(
    ["A", "B"].map((message) => api.runs.start({ name: "helpdesk", message, conversationId })),
  );
  expect(sent.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  expect((await api.conversations.get({ id: conversationId })).runs).toHaveLength(2);
});
