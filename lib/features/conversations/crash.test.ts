import { expect, onTestFinished, test, vi } from "vitest";
import { apply, collect } from "@/e2e/support/api-helpers";
import { startApiProcess } from "@/e2e/support/built-server";
import { listenOnLoopback, startCrmServer } from "@/e2e/support/crm-server";
import { arrangeHelpdesk, CRM_TOKEN, crmConfig, helpdeskAgent, REFUNDS_BODY } from "@/e2e/support/helpdesk-scenario";
import { calls } from "@/e2e/support/scripted-conversation";
import { startScriptedOpenAI } from "@/e2e/support/scripted-openai";
import { ADMIN, createTestEnvironment } from "@/e2e/support/test-environment";
import { untilTestEnds } from "@/e2e/support/test-workspace";
import { createApiClient } from "@/lib/api/client";

const REPLIES = {
  stream: { text: "So far", hang: true },
  tool: calls("crm__search_articles", { query: "slow" }),
  approval: calls("crm__refund", { orderId: "A-1042", amount: 5 }),
};

test("killed during a stream, a tool call and a waiting approval, each conversation goes on", async () => {
  const { env, remove } = await createTestEnvironment();
  let server = await startApiProcess(env);
  onTestFinished(() => server.stop().then(remove));
  const api = createApiClient({ origin: () => server.url, apiKey: ADMIN.key });
  const crm = await untilTestEnds(startCrmServer({ token: CRM_TOKEN }));
  let slowCalls = 0;
  const slow = await untilTestEnds(
    listenOnLoopback((request, response) => (request.url.includes("slow") ? slowCalls++ : response.end("{}"))),
  );
  const model = await untilTestEnds(
    startScriptedOpenAI(({ messages }) => {
      const place = /\/refunds (\w+)/.exec(JSON.stringify(messages))[1];
      return messages.length === 2 ? REPLIES[place] : { text: "Done." };
    }),
  );
  await arrangeHelpdesk(api, crm, model);
  const tools = { "crm.refund": "prod", "crm.search_articles": "slow" };
  await apply(api, { ...crmConfig(slow.url), name: "slow" }, helpdeskAgent({}, { tools }));

  const runs = {};
  for (const place of Object.keys(REPLIES)) {
    for await (runs[place] of await api.runs.start({ name: "helpdesk", message: `/refunds ${place}`, draft: true }))
      break;
  }
  const stored = async (place) => (await api.conversations.get({ id: runs[place].conversationId })).runs[0];
  await vi.waitFor(async () => {
    expect((await stored("stream")).events.at(-1).text).toBe("So far");
    expect(slowCalls).toBe(1);
    expect((await stored("approval")).status).toBe("waiting");
  }, 20_000);
  await server.stop("SIGKILL");
  server = await startApiProcess(env);

  const ending = async (place) => collect(api.runs.watch({ id: runs[place].runId }));
  const results = (events) => events.filter(({ type }) => type === "tool.result");
  const failed = { status: "failed", error: expect.stringContaining("The server stopped") };
  const { callId } = (await ending("approval")).find(({ type }) => type === "approval.requested");
  await api.runs.answer({ id: runs.approval.runId, callId, approve: true });
  expect(results(await ending("approval"))).toMatchObject([{ callId, isError: false }]);
  expect((await ending("stream")).at(-1)).toMatchObject({ ...failed, text: "So far" });
  expect((await ending("tool")).slice(-2)).toMatchObject([{ output: expect.stringContaining("not repeated") }, failed]);

  const remembered = { stream: "So far", tool: "may or may not have happened", approval: "refunded" };
  for (const [place, { conversationId }] of Object.entries(runs)) {
    const events = await collect(api.runs.start({ name: "helpdesk", message: "Go on", conversationId }));
    expect(events.at(-1)).toMatchObject({ status: "completed" });
    expect(results(events)).toEqual([]);
    expect(JSON.stringify(model.requests.at(-1))).toContain(remembered[place]);
    expect(JSON.stringify(model.requests.at(-1))).toContain(REFUNDS_BODY);
  }
  expect(slowCalls).toBe(1);
  expect(crm.requests.filter(({ method }) => method === "POST")).toHaveLength(1);
}, 120_000);
