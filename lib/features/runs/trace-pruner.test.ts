import { expect, test } from "vitest";
import { apply, collect } from "@/e2e/support/api-helpers";
import { listenOnLoopback } from "@/e2e/support/crm-server";
import { crmConfig, helpdeskAgent, REFUNDS_BODY } from "@/e2e/support/helpdesk-scenario";
import { startHelpdesk, untilTestEnds } from "@/e2e/support/test-workspace";
import { TracePruner } from "./trace-pruner";

const calls = (name, input) => ({ toolCalls: [{ name, input }] });
const lookup = calls("crm__lookup_order", { id: "A-1042" });
const done = { text: "Done." };

async function arrange(replies) {
  const workspace = await startHelpdesk(replies);
  const { api, server } = workspace;
  const { database } = server.platform;
  return Object.assign(workspace, {
    db: database.read,
    prune: () => server.platform.service(TracePruner).prune(),
    age(where, days) {
      const then = new Date(Date.now() - days * 24 * 60 * 60 * 1000);
      return database.write((tx) => tx.run.updateMany({ where, data: { createdAt: then, finishedAt: then } }));
    },
    async lastRequest(events) {
      const { seq } = events.findLast(({ type }) => type === "model.requested");
      return JSON.stringify(await api.runs.request({ id: events[0].runId, seq }));
    },
  });
}

test("a pruned conversation keeps its chat, skill, usage and long results, and goes on with viewable requests", async () => {
  const nextPage = calls("read_tool_result", { callId: "call_0_0", page: 2 });
  const { api, chat, db, age, prune, lastRequest, model } = await arrange([lookup, done, done, nextPage]);
  const long = await untilTestEnds(listenOnLoopback((_, response) => response.end(`${"word ".repeat(9000)}the end`)));
  await apply(api, crmConfig(long.url));
  const [{ runId: id, conversationId }] = await chat("/refunds Look it up");
  const second = await chat("Thanks", { conversationId });
  await age({ id }, 40);
  await age({ id: second[0].runId }, 20);
  const lasting = () =>
    Promise.all([
      api.skills.usage({ ref: "refunds" }),
      api.runs.list({}).then(({ items }) => items.map(({ usage, skills }) => ({ usage, skills }))),
    ]);
  const before = await lasting();
  const messages = await db.message.findMany({ orderBy: { seq: "asc" } });

  await prune();
  expect(await api.settings.retention()).toEqual({ traceDays: null });
  expect(await db.run.count({ where: { pruned: true } })).toBe(0);
  await expect(api.settings.setRetention({ traceDays: 0 })).rejects.toThrow("from 1 to 3,650");

  expect(await api.settings.previewRetention({ traceDays: 30 })).toEqual({ runs: 1 });
  await api.settings.setRetention({ traceDays: 30 });
  await prune();
  const kept = await collect(api.runs.watch({ id }));
  expect(kept.map(({ type }) => type).sort()).toEqual(
    ["run.started", "skill.activated", "step.started", "text.delta", "step.finished", "run.finished"].sort(),
  );
  expect(await lastRequest(second)).toContain("Look it up");

  await api.settings.setRetention({ traceDays: 10 });
  await Promise.all([prune(), prune()]);
  expect((await db.requestPart.findMany()).map(({ text }) => text)).toEqual([expect.stringContaining("the end")]);
  expect(await db.message.findMany({ orderBy: { seq: "asc" } })).toMatchObject([
    ...messages,
    { entry: '{"kind":"pruned"}' },
  ]);
  expect(await lasting()).toEqual(before);
  expect((await api.audit.list({ limit: 1 })).items).toMatchObject([
    { action: "workspace.retention_changed", detail: { changes: { traceDays: { before: 30, after: 10 } } } },
  ]);

  const third = await chat("And the rest?", { conversationId });
  expect(third.find(({ type }) => type === "tool.result").output).toContain("the end");
  expect(JSON.stringify(model.requests.at(-1))).toContain("crm__lookup_order");
  expect(await lastRequest(third)).toContain(REFUNDS_BODY);
  expect(await lastRequest(await chat("Once more", { rerunOf: second[0].runId }))).toContain(REFUNDS_BODY);
});

test("open runs keep their trace and their conversation's requests, as does a run that starts meanwhile", async () => {
  const { api, chat, db, age, prune, lastRequest } = await arrange([done, lookup]);
  await apply(api, helpdeskAgent({}, { approvals: { "crm.lookup_order": "ask" } }));
  const [{ conversationId }] = await chat("/refunds First");
  const waiting = await chat("Ask me", { conversationId });
  const others = [];
  for (const _ of Array(6)) others.push((await chat("/refunds Another"))[0].conversationId);
  await age({}, 40);

  await api.settings.setRetention({ traceDays: 30 });
  const continued = await Promise.all(others.map((id) => chat("Meanwhile", { conversationId: id })));
  await prune();
  expect(await db.run.count({ where: { pruned: true } })).toBe(7);
  for (const events of [waiting, ...continued]) expect(await lastRequest(events)).toContain(REFUNDS_BODY);

  const id = waiting[0].runId;
  const rest = await collect(api.runs.watch({ id }, await api.runs.answer({ id, callId: "call_1_0", approve: true })));
  expect(rest.at(-1)).toMatchObject({ status: "completed" });
  // It began long ago, but ended just now.
  await prune();
  expect(await api.runs.get({ id })).toMatchObject({ pruned: false });
});
