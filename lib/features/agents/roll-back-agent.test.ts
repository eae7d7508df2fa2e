import { expect, test } from "vitest";
import { apply, collect, publish, skillText } from "@/e2e/support/api-helpers";
import { crmConfig, helpdeskAgent, refundsSkill } from "@/e2e/support/helpdesk-scenario";
import { startHelpdesk } from "@/e2e/support/test-workspace";

const helpdesk = { name: "helpdesk" };
const PLAIN = { model: "rehearsal", skills: [] };

async function release(api, step = {}) {
  await apply(api, helpdeskAgent({}, step));
  await api.agents.release(helpdesk);
}

test("a rollback reaches the next run of an open conversation, the history, the audit log and 'used by'", async () => {
  const { api, chat, model } = await startHelpdesk();
  await expect(api.agents.rollBack(helpdesk)).rejects.toThrow("has no release yet");
  await release(api);
  await release(api, { instructions: "Second." });
  await release(api, PLAIN);
  const usersOfMain = async () => (await api.models.list()).items.find(({ name }) => name === "main").usedBy;
  expect(await usersOfMain()).toEqual([]);
  const [{ conversationId }] = await chat("Hello", { draft: false });
  const { draft } = await api.agents.get(helpdesk);

  expect(await api.agents.rollBack(helpdesk)).toEqual({ release: 2, from: 3, unchanged: false });
  expect((await api.audit.list({})).items[0]).toMatchObject({
    action: "agent.rolled_back",
    detail: { from: 3, release: 2 },
  });
  expect((await chat("Again", { draft: false, conversationId }))[0]).toMatchObject({ release: 2 });
  expect(JSON.stringify(model.requests.at(-1))).toContain("Second.");
  expect(await usersOfMain()).toEqual([{ agent: "helpdesk", draft: false, live: true }]);
  expect((await api.agents.get(helpdesk)).draft).toEqual(draft);

  expect(await api.agents.rollBack(helpdesk)).toMatchObject({ release: 1 });
  await expect(api.agents.rollBack(helpdesk)).rejects.toThrow("no release before release 1");
  await expect(api.agents.rollBack({ ...helpdesk, to: 3, from: 2 })).rejects.toThrow("Release 1 has gone live since");
  expect(await api.agents.rollBack({ ...helpdesk, to: 1 })).toMatchObject({ unchanged: true });
  await api.agents.rollBack({ ...helpdesk, to: 3 });
  const { live, items } = await api.agents.releases(helpdesk);
  expect([live, ...items.map(({ cause, release }) => `${cause} ${release}`)].join()).toBe(
    "3,rollback 3,rollback 1,rollback 2,release 3,release 2,release 1",
  );
});

test("a new release leaves an active skill its version, and a rollback withdraws the version that it undid", async () => {
  const { api, chat, model } = await startHelpdesk();
  await release(api);
  const [older] = await chat("/refunds Hi", { draft: false });
  await publish(api, "support", refundsSkill({ body: "The bad rule." }));
  await release(api);
  const [newer] = await chat("/refunds Hi", { draft: false });
  const withdrawals = async ({ conversationId }) =>
    (await chat("More", { draft: false, conversationId })).filter(({ type }) => type === "skill.withdrawn");
  expect(await withdrawals(older)).toEqual([]);
  await api.agents.rollBack(helpdesk);
  expect(await withdrawals(newer)).toMatchObject([{ version: 2, reason: expect.stringContaining("from release 2") }]);
  expect(JSON.stringify(model.requests.at(-1))).not.toContain("The bad rule.");
  await api.agents.rollBack({ ...helpdesk, to: 2 });
  expect(await withdrawals(older)).toEqual([]);
});

test("a call that waits in a release that is rolled back cannot be approved", async () => {
  const refund = { toolCalls: [{ name: "crm__refund", input: { orderId: "A-1042", amount: 5 } }] };
  const { api, chat, crm } = await startHelpdesk([refund]);
  await release(api);
  await release(api, { tools: { "crm.refund": "prod" } });
  const [{ runId: id }] = await chat("Refund it", { draft: false });
  await api.agents.rollBack(helpdesk);
  await expect(api.runs.answer({ id, callId: "call_0_0", approve: true })).rejects.toThrow("was rolled back");
  await api.runs.answer({ id, callId: "call_0_0", approve: false });
  expect((await collect(api.runs.watch({ id }))).at(-1)).toMatchObject({ status: "stopped" });
  expect(crm.requests).toEqual([]);
});

test("a release that no longer works or breaks a policy is refused, unless the live one is as broken", async () => {
  const { api, crm, model } = await startHelpdesk();
  await release(api);
  await release(api, { instructions: "Second." });
  await apply(api, crmConfig(crm.url, null));
  const first = { ...helpdesk, to: 1 };
  expect(await api.agents.previewRollback(first)).toMatchObject({
    problems: [],
    warnings: [{ code: "credential_missing" }],
  });
  await api.repositories.setPolicy({ name: "support", protectedLabels: ["production"], requireApproved: true });
  await expect(api.agents.rollBack(first)).rejects.toThrow("has not been approved");
  await api.repositories.setPolicy({ name: "support", protectedLabels: [], requireApproved: false });
  await api.agents.rollBack(first);

  await release(api, PLAIN);
  await api.skills.block({ ref: "support/refunds@1", reason: "Wrong" });
  await api.models.delete({ name: "main" });
  await apply(api, { kind: "Model", name: "main", provider: "openai-compatible", baseUrl: model.url, model: "other" });
  const { problems } = await api.agents.previewRollback(first);
  expect(problems.map(({ code }) => code)).toEqual(["model_missing", "version_blocked", "credential_missing"]);
  await expect(api.agents.rollBack(first)).rejects.toThrow("Release 1 cannot go live.");

  await api.skills.delete({ ref: "support/refunds" });
  expect(await api.agents.restoreRelease({ ...helpdesk, number: 1 })).toMatchObject({ deletedSkills: 1 });
  expect(await api.agents.release(helpdesk)).toMatchObject({ release: 4 });
});

test("an editor is not told the parts that are closed to them, and cannot bring back what they may not use", async () => {
  const { api, crm, serviceAccount } = await startHelpdesk();
  const editor = await serviceAccount("editor");
  await publish(api, "vault", { "vault-skill/SKILL.md": skillText("vault-skill", { tools: "crm.refund" }) });
  await apply(
    api,
    { kind: "Model", name: "vault-model", provider: "rehearsal" },
    { ...crmConfig(crm.url), name: "vault-config" },
  );
  const skills = [{ ref: "vault/vault-skill", bindings: { "crm.refund": "prod" } }];
  await release(api, { model: "vault-model", tools: { "crm.lookup_order": "vault-config" }, skills });
  await release(api, { ...PLAIN, skills: [{ ref: "support/refunds", bindings: { "crm.lookup_order": "prod" } }] });
  await release(api, PLAIN);
  await api.access.grant({
    kind: "agent",
    id: (await api.agents.get(helpdesk)).id,
    to: "service:editor",
    role: "editor",
  });

  const answers = await Promise.all([
    editor.agents.getRelease({ ...helpdesk, number: 1 }),
    editor.agents.getRelease({ ...helpdesk, number: 2 }),
    editor.agents.previewRollback({ ...helpdesk, to: 1 }),
    editor.agents.rollBack({ ...helpdesk, to: 1 }).catch(({ message }) => message),
    editor.agents.restoreRelease({ ...helpdesk, number: 1 }).catch(({ message }) => message),
  ]);
  expect(JSON.stringify(answers)).not.toMatch(/vault|refund/);
  expect(JSON.stringify(answers[0])).toContain("Runs on a model that you cannot see.");
  expect(answers.slice(3)).toEqual([
    expect.stringContaining("not shared with you"),
    expect.stringContaining("not shared with you"),
  ]);

  const grant = (role) => apply(api, { kind: "Repository", name: "support", grants: [{ to: "service:editor", role }] });
  await apply(api, { ...crmConfig(crm.url), grants: [{ to: "service:editor", role: "user" }] });
  await grant("viewer");
  await expect(editor.agents.rollBack({ ...helpdesk, to: 2 })).rejects.toThrow("support/refunds no longer exists, or");
  await grant("builder");
  expect(await editor.agents.rollBack({ ...helpdesk, to: 2 })).toMatchObject({ release: 2 });
});
