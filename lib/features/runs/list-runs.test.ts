import { expect, test } from "vitest";
import { apply, collect, publish } from "@/e2e/support/api-helpers";
import { helpdeskAgent, refundsSkill } from "@/e2e/support/helpdesk-scenario";
import { startHelpdesk } from "@/e2e/support/test-workspace";

const titles = async (client, filters = {}) => (await client.runs.list(filters)).items.map(({ title }) => title);

test("runs are filtered and paged, without a rerun's copies or a draft's trials", async () => {
  const { api, chat, server } = await startHelpdesk([{ status: 400, error: "No" }]);
  await chat("Fails");
  await api.agents.release({ name: "helpdesk" });
  const [{ conversationId }] = await chat("/refunds One", { draft: false });
  const [second] = await chat("Goes on", { conversationId, draft: false });
  await chat("Again", { rerunOf: second.runId, draft: false });
  await publish(api, "support", refundsSkill({ body: "Never." }));
  await chat("/refunds Two");
  const trial = await api.drafts.try(await api.drafts.open({ ref: "refunds" }));
  await chat("A trial", { name: trial.agent });

  const all = ["/refunds Two", "Again", "Goes on", "/refunds One", "Fails"];
  expect(await titles(api)).toEqual(all);
  expect((await api.runs.list({ skill: "refunds@1", outcome: "activated" })).items).toMatchObject([
    {
      title: "/refunds One",
      agent: "helpdesk",
      release: 1,
      owner: (await api.people.me()).name,
      status: "completed",
      skills: [{ skill: "refunds", version: 1 }],
      milliseconds: expect.any(Number),
      usage: { input: expect.any(Number), output: expect.any(Number) },
    },
  ]);
  expect(await titles(api, { skill: "support/refunds" })).toEqual(all.slice(0, 4));
  expect(await titles(api, { skill: "refunds", outcome: "advertised", status: "failed" })).toEqual(["Fails"]);
  expect(await titles(api, { agent: "helpdesk", release: "draft" })).toEqual(["/refunds Two", "Fails"]);
  expect(await titles(api, { release: "any" })).toEqual(all.slice(1, 4));
  expect(await titles(api, { release: 2 })).toEqual([]);
  for (const [filters, cause] of [
    [{ outcome: "errored" }, "needs a skill"],
    [{ skill: "refunds@9" }, "no version 9"],
    [{ release: "soon" }, "release's number"],
    [{ cursor: "x" }, "nextCursor"],
  ]) {
    await expect(api.runs.list(filters)).rejects.toThrow(cause);
  }

  // Runs of one millisecond are neither skipped nor repeated.
  await server.platform.database.write((tx) => tx.run.updateMany({ data: { createdAt: new Date() } }));
  const seen = [];
  for (let cursor; cursor !== null; ) {
    const page = await api.runs.list({ limit: 2, cursor });
    seen.push(...page.items.map(({ title }) => title));
    cursor = page.nextCursor;
  }
  expect(seen.sort()).toEqual(all.sort());
});

test("people see their own runs and those that they may test, and a link opens one run more", async () => {
  const lookup = { toolCalls: [{ name: "crm__lookup_order", input: { id: "A-1042" } }] };
  const { api, chat, serviceAccount, clientWith } = await startHelpdesk([{ text: "Earlier" }, lookup]);
  const [runner, tester, stranger] = await Promise.all(["runner", "tester", "stranger"].map(serviceAccount));
  const grants = ["runner", "tester"].map((role) => ({ to: `service:${role}`, role }));
  await apply(api, { ...helpdeskAgent({}, { approvals: { "crm.lookup_order": "ask" } }), grants });
  await api.agents.release({ name: "helpdesk" });
  const [{ runId: earlier, conversationId }] = await chat("Private", {}, tester);
  const [{ runId: id }] = await chat("/refunds Look", { conversationId }, tester);
  await chat("/refunds Mine", { draft: false }, runner);

  expect(await titles(tester)).toEqual(["/refunds Mine", "/refunds Look", "Private"]);
  expect(await titles(runner)).toEqual(["/refunds Mine"]);
  expect(await titles(stranger)).toEqual([]);
  await expect(stranger.runs.list({ agent: "helpdesk" })).rejects.toThrow('There is no agent "helpdesk".');
  await expect(tester.runs.list({ skill: "refunds" })).rejects.toThrow('There is no skill "refunds".');
  await apply(api, { kind: "Repository", name: "support", grants: [{ to: "everyone", role: "viewer" }] });
  await chat("Only advertised", { draft: false }, runner);
  expect(await titles(runner, { skill: "refunds" })).toEqual(["/refunds Mine"]);
  expect(await titles(runner, { skill: "refunds", outcome: "advertised" })).toEqual([]);

  const missing = { status: 404 };
  await expect(runner.runs.get({ id })).rejects.toMatchObject(missing);
  await expect(api.runs.share({ id, shared: true })).rejects.toThrow("Only the person who started");
  await tester.runs.share({ id, shared: true });
  expect(await runner.runs.get({ id })).toMatchObject({ status: "waiting", own: false, conversationId: null });
  const told = JSON.stringify(await collect(runner.runs.watch({ id })));
  expect(told).toContain("/refunds Look");
  expect(told).not.toMatch(/A-1042|lookup_order|Private|Earlier/);
  expect(JSON.stringify(await collect(tester.runs.watch({ id })))).toContain("A-1042");
  for (const attempt of [
    () => runner.runs.get({ id: earlier }),
    () => runner.conversations.get({ id: conversationId }),
    () => runner.runs.request({ id, seq: 3 }),
    () => runner.runs.answer({ id, callId: "call_1_0", approve: true }),
    () => runner.runs.share({ id, shared: false }),
    () => chat("Rerun", { rerunOf: id, draft: false }, runner),
    () => stranger.runs.get({ id }),
  ]) {
    await expect(attempt()).rejects.toMatchObject(missing);
  }
  await expect(clientWith().runs.get({ id })).rejects.toMatchObject({ status: 401 });

  await api.runs.share({ id, shared: false });
  await expect(runner.runs.watch({ id })).rejects.toMatchObject(missing);
  const { items } = await api.audit.list({ action: "agent" });
  expect(items.slice(0, 2)).toMatchObject([
    { action: "agent.run_unshared", detail: { run: id } },
    { action: "agent.run_shared", actor: "service:tester" },
  ]);
});
