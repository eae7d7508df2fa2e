import { expect, test } from "vitest";
import { apply, collect } from "@/e2e/support/api-helpers";
import { crmConfig, helpdeskAgent } from "@/e2e/support/helpdesk-scenario";
import { startHelpdesk } from "@/e2e/support/test-workspace";
import { startServer } from "@/lib/api/server";
import { readSettings } from "@/lib/platform/settings";
import { failExpiredRuns } from "./end-abandoned-run";

const hang = { text: "So far", hang: true };
const refund = { toolCalls: [{ name: "crm__refund", input: { orderId: "A-1042", amount: 5 } }] };

/** Starts a run, and leaves once it has written something. */
async function startAndLeave(api) {
  let started;
  for await (const event of await api.runs.start({ name: "helpdesk", message: "Hi", draft: true })) {
    started ??= event;
    if (event.type === "text.delta") return started;
  }
}

async function startWaiting() {
  const workspace = await startHelpdesk([refund]);
  await apply(workspace.api, helpdeskAgent({}, { tools: { "crm.refund": "prod" } }));
  const events = await workspace.chat("Refund it");
  expect(events.at(-1)).toMatchObject({ status: "waiting" });
  const { callId } = events.find(({ type }) => type === "approval.requested");
  return { workspace, ...workspace, callId, id: events[0].runId, conversationId: events[0].conversationId };
}

test("a run outlives its watcher, holds its conversation, and Stop keeps what it wrote", async () => {
  const { api, chat, model } = await startHelpdesk([hang]);
  const { runId, conversationId } = await startAndLeave(api);
  await expect(chat("At once", { conversationId })).rejects.toMatchObject({ code: "CONFLICT" });

  const watching = collect(api.runs.watch({ id: runId }));
  await api.runs.stop({ id: runId });
  expect((await watching).at(-1)).toMatchObject({ type: "run.finished", status: "stopped", text: "So far" });
  await chat("Go on", { conversationId });
  expect(model.requests.at(-1).messages).toContainEqual({ role: "assistant", content: "So far" });
});

test("a shutdown fails the run with that reason", async () => {
  const workspace = await startHelpdesk([hang]);
  const { runId } = await startAndLeave(workspace.api);
  await workspace.restart();
  expect((await collect(workspace.api.runs.watch({ id: runId }))).at(-1)).toMatchObject({
    status: "failed",
    text: "So far",
    error: expect.stringContaining("shut down"),
  });
});

test("a run whose lease ran out is failed, and its old server can write no more", async () => {
  const { api, chat, server } = await startHelpdesk([hang]);
  const { runId, conversationId } = await startAndLeave(api);
  const { database } = server.platform;
  await api.runs.request({ id: runId, seq: 3 });
  await database.write((tx) =>
    tx.run.updateMany({ data: { leaseOwner: "a dead server", leaseExpiresAt: new Date(0) } }),
  );
  await failExpiredRuns(database);
  await api.runs.stop({ id: runId });

  const ends = (await collect(api.runs.watch({ id: runId }))).filter(({ type }) => type === "run.finished");
  expect(ends).toMatchObject([{ status: "failed", text: "So far", error: expect.stringContaining("server stopped") }]);
  expect((await chat("Again", { conversationId })).at(-1)).toMatchObject({ status: "completed" });
});

test.runIf(process.env.SKILLYARD_TEST_POSTGRES)(
  "another server can watch and stop a run",
  async ({ onTestFinished }) => {
    const workspace = await startHelpdesk([hang]);
    const { runId } = await startAndLeave(workspace.api);
    const other = await startServer(readSettings(workspace.env), "none");
    onTestFinished(() => other.close());
    const api = workspace.clientWith(workspace.env.SKILLYARD_ADMIN_KEY, other);
    await api.runs.stop({ id: runId });
    expect((await collect(api.runs.watch({ id: runId }))).at(-1)).toMatchObject({ status: "stopped", text: "So far" });
  },
);

test("a call that may write waits for approval, through a restart, and happens once", async () => {
  const { workspace, api, crm, id, callId } = await startWaiting();
  await workspace.restart();
  expect(crm.requests).toEqual([]);
  await expect(api.runs.answer({ id, callId: "another", approve: true })).rejects.toThrow("not waiting");

  const answers = await Promise.allSettled([1, 2].map(() => api.runs.answer({ id, callId, approve: true })));
  const accepted = answers.filter(({ status }) => status === "fulfilled");
  expect(accepted).toHaveLength(1);
  const rest = await collect(api.runs.watch({ id }, accepted[0].value));
  expect(rest[0]).toMatchObject({ type: "approval.answered", approve: true });
  expect(rest.at(-1)).toMatchObject({ status: "completed" });
  expect(crm.requests).toMatchObject([{ method: "POST", path: "/refunds" }]);
});

test.each(["denied", "stopped"])("a %s call ends in one result, and never happens", async (how) => {
  const { api, chat, crm, id, callId, conversationId } = await startWaiting();
  await (how === "denied" ? api.runs.answer({ id, callId, approve: false }) : api.runs.stop({ id }));
  const events = await collect(api.runs.watch({ id }));
  expect(events.filter(({ type }) => type === "tool.result")).toMatchObject([{ callId, isError: true }]);
  expect(events.at(-1)).toMatchObject({ status: how === "denied" ? "completed" : "stopped" });
  expect((await chat("Next", { conversationId })).at(-1)).toMatchObject({ status: "completed" });
  expect(crm.requests).toEqual([]);
});

test("an approval does not carry over to another config", async () => {
  const { api, crm, id, callId } = await startWaiting();
  await apply(api, { ...crmConfig(crm.url), name: "other" }, helpdeskAgent({}, { tools: { "crm.refund": "other" } }));
  const answer = async () => collect(api.runs.watch({ id }, await api.runs.answer({ id, callId, approve: true })));
  const refunds = () => crm.requests.filter(({ method }) => method === "POST");
  expect((await answer()).map(({ type }) => type)).toEqual([
    "approval.answered",
    "notice",
    "approval.requested",
    "run.finished",
  ]);
  expect(refunds()).toEqual([]);
  expect((await answer()).at(-1)).toMatchObject({ status: "completed" });
  expect(refunds()).toHaveLength(1);
});

test("deactivating an account stops its runs", async () => {
  const { api, serviceAccount } = await startHelpdesk([hang]);
  const tester = await serviceAccount("tester");
  await apply(api, { ...helpdeskAgent(), grants: [{ to: "service:tester", role: "tester" }] });
  const { runId } = await startAndLeave(tester);
  await api.people.deactivate(await tester.people.me());
  expect((await collect(api.runs.watch({ id: runId }))).at(-1)).toMatchObject({ status: "stopped" });
});
