import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { apply, collect, publish, skillText } from "@/e2e/support/api-helpers";
import { listenOnLoopback, startCrmServer } from "@/e2e/support/crm-server";
import { startScriptedOpenAI } from "@/e2e/support/scripted-openai";
import { bundleCli, folderOf } from "@/e2e/support/test-cli";
import { ADMIN } from "@/e2e/support/test-environment";
import { startWorkspace } from "@/e2e/support/test-workspace";

const run = bundleCli();

const MANIFEST = `
kind: ServiceAccount
name: ci
---
kind: Repository
name: support
grants: [{ to: "team:support", role: builder }, { to: "service:ci", role: publisher }]
---
kind: Model
name: main
provider: openai-compatible
baseUrl: \${MODEL_URL}
model: qwen3
apiKey: \${MODEL_KEY}
---
kind: Integration
name: crm
type: openapi
documentUrl: \${CRM_URL}/openapi.json
---
kind: IntegrationConfig
integration: crm
name: prod
url: \${CRM_URL}
auth: { type: bearer, token: "\${CRM_TOKEN}" }
---
kind: Agent
name: helpdesk
grants: [{ to: everyone, role: runner }]
steps:
  - name: answer
    model: main
    instructions: Help the customer.
    tools: { crm.search_articles: prod, crm.refund: prod }
    approvals: { crm.refund: ask }
    skills:
      - ref: support/refunds@production
        preload: false
        bindings: { crm.lookup_order: prod }
`;

async function setUp(...replies) {
  const { server, api } = await startWorkspace();
  const crm = await startCrmServer({ token: "crm-token" });
  const model = await startScriptedOpenAI((_, index) => replies[index]);
  onTestFinished(() => Promise.all([crm.close(), model.close()]));
  await publish(
    api,
    "support",
    { "SKILL.md": skillText("refunds", { tools: "crm.lookup_order" }) },
    { label: "production" },
  );
  const env = {
    ...{ SKILLYARD_URL: server.url, SKILLYARD_API_KEY: ADMIN.key },
    ...{ MODEL_URL: model.url, MODEL_KEY: "12345678", CRM_URL: crm.url, CRM_TOKEN: "crm-token" },
  };
  const file = `${await folderOf({ "workspace.yaml": MANIFEST })}/workspace.yaml`;
  const applied = await run(env, "apply", file, "--json");
  expect(applied.status).toBe(0);
  return { api, crm, model, env, file, applied, cli: (...args) => run(env, ...args) };
}

const eventsOf = ({ stdout }) =>
  stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
const outcomesOf = (result) => result.json().items.map(({ outcome }) => outcome);

test("a manifest is applied, applied again unchanged, released and chatted with", async () => {
  const { cli, crm, model, file, applied } = await setUp(
    { toolCalls: [{ name: "activate_skill", input: { name: "refunds" } }] },
    { toolCalls: [{ name: "crm__lookup_order", input: { id: "A-1042" } }] },
    { text: ["It was ", "\x1b[1mdelivered."] },
    { text: "Goodbye." },
  );
  expect(outcomesOf(applied)).toEqual(["created", "updated", "created", "created", "created", "created"]);
  const audit = (await cli("audit", "list", "--json")).json();
  expect(audit.items).toContainEqual(expect.objectContaining({ action: "agent.created", subject: "helpdesk" }));
  expect(outcomesOf(await cli("apply", file, "--json"))).toEqual(Array(6).fill("unchanged"));
  expect((await cli("audit", "list", "--json")).json()).toEqual(audit);

  expect(await cli("agents", "check", "helpdesk")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("no problems"),
  });
  expect((await cli("agents", "release", "helpdesk", "--json")).json().release).toBe(1);
  const first = await cli("chat", "helpdesk", "-m", "Where is A-1042?");
  expect([first.status, first.stdout]).toEqual([0, "It was \ufffd[1mdelivered.\n"]);
  expect(first.stderr).toMatch(/Activated .*refunds@1.*Calling crm.lookup_order.*Conversation: /s);
  expect(model.headers[0].authorization).toBe("Bearer 12345678");
  expect(crm.requests.at(-1)).toMatchObject({ path: "/orders/A-1042", headers: { authorization: "Bearer crm-token" } });

  const conversationId = first.stderr.trim().split(" ").at(-1);
  const events = eventsOf(await cli("chat", "helpdesk", "--conversation", conversationId, "-m", "Thanks", "--json"));
  expect(events[0]).toMatchObject({ type: "run.started", conversationId });
  expect(events.at(-1)).toMatchObject({ type: "run.finished", status: "completed", text: "Goodbye." });
});

test("a rejected credential is a warning of apply and fails check and release", async () => {
  const { cli, env, file } = await setUp();
  const applied = await run({ ...env, CRM_TOKEN: "wrong-token" }, "apply", file);
  expect([applied.status, applied.stdout]).toEqual([0, expect.stringContaining("Warning: IntegrationConfig crm/prod")]);
  const checked = await cli("agents", "check", "helpdesk", "--json");
  expect(checked.status).toBe(1);
  expect(checked.json().problems).toContainEqual(
    expect.objectContaining({ step: "answer", code: "credential_rejected" }),
  );
  expect((await cli("agents", "release", "helpdesk")).status).toBe(1);
});

test("an unset variable or an invalid document on stdin applies nothing", async () => {
  const { api, cli } = await setUp();
  const cases = [
    [`kind: Repository\nname: \${NOT_SET}`, "NOT_SET (line 6)"],
    ["kind: Repository", "Document 2 (line 5)"],
  ];
  for (const [second, cause] of cases) {
    const applying = cli("apply", "-", "--json");
    applying.child.stdin.end(Buffer.from(`\ufeffkind: Repository\nname: extra\n---\n---\n${second}`, "utf16le"));
    const result = await applying;
    expect([result.status, result.json().message]).toEqual([1, expect.stringContaining(cause)]);
  }
  expect((await api.repositories.list()).items).toMatchObject([{ name: "support" }]);
});

test("a service account's new key works, and may not read the audit log", async () => {
  const { cli, env } = await setUp();
  const { key } = (await cli("keys", "create", "--service-account", "ci", "--json")).json();
  const asCi = { ...env, SKILLYARD_API_KEY: key };
  expect((await run(asCi, "skills", "list")).stdout).toContain("support/refunds");
  expect((await run(asCi, "audit", "list", "--json")).json().code).toBe("FORBIDDEN");
});

test("a failed run is status 1, and a draft's conversation goes on without --draft", async () => {
  const { cli } = await setUp({ status: 400, error: "No such model." }, { text: "Back." });
  const failed = await cli("chat", "helpdesk", "--draft", "-m", "Hello");
  expect([failed.status, failed.stderr]).toEqual([1, expect.stringContaining("No such model.")]);
  const conversationId = failed.stderr.trim().split(" ").at(-1);
  expect((await cli("chat", "helpdesk", "--conversation", conversationId, "-m", "Again")).stdout).toBe("Back.\n");
});

test("a waiting call shows its arguments and the commands that answer it", async () => {
  const refund = { toolCalls: [{ name: "crm__refund", input: { orderId: "A-1042", amount: 5 } }] };
  const { cli, crm } = await setUp(refund, refund, refund);
  const command = (verb, { stderr }) => stderr.match(new RegExp(`skillyard (runs ${verb} .*)`))[1].split(" ");
  const asked = await cli("chat", "helpdesk", "--draft", "-m", "Refund it");
  expect(asked).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('crm.refund {"orderId":"A-1042","amount":5}'),
  });
  const denied = await cli(...command("deny", asked));
  expect(denied.stderr).toContain("the person declined it");
  expect(await cli(...command("approve", asked))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("not waiting"),
  });
  const approved = await cli(...command("approve", denied));
  expect(approved.stderr).toContain("Tokens: 300 in");
  expect((await cli("runs", "stop", command("deny", approved)[2])).status).toBe(0);
  expect((await cli(...command("approve", approved))).status).toBe(1);
  expect(crm.requests.filter(({ method }) => method === "POST")).toHaveLength(1);
});

test("a release is rolled back, and the next run uses the earlier one", async () => {
  const { api, cli } = await setUp({ text: "Hello." });
  await api.agents.release({ name: "helpdesk" });
  const { definition } = (await api.agents.get({ name: "helpdesk" })).draft;
  await api.agents.saveDraft({ name: "helpdesk", draft: { ...definition, limits: { modelCalls: 3 } } });
  await cli("agents", "release", "helpdesk", "-m", "Fewer calls");
  expect((await cli("agents", "rollback", "helpdesk")).stdout).toContain(
    "Release 1 of helpdesk is live, in place of release 2",
  );
  expect((await cli("agents", "releases", "helpdesk")).stdout).toMatch(/1 \(live\).*\n2 .*Fewer calls/);
  await cli("chat", "helpdesk", "-m", "Hi");
  const { items } = (await cli("runs", "list", "--agent", "helpdesk", "--json")).json();
  expect(items).toMatchObject([{ release: 1, status: "completed" }]);
}, 60_000);

test("Ctrl-C stops the run on the server", async () => {
  const { api, cli } = await setUp({ text: "Thinking", hang: true });
  const chatting = cli("chat", "helpdesk", "--draft", "-m", "Hello", "--json");
  await once(chatting.child.stdout, "data");
  chatting.child.kill("SIGINT");
  const result = await chatting;
  expect(result.status).toBe(1);
  const stored = await collect(api.runs.watch({ id: eventsOf(result)[0].runId }));
  expect(stored.at(-1)).toMatchObject({ type: "run.finished", status: "stopped" });
});

test("Rehearsal's reply is labelled", async () => {
  const { api, cli } = await setUp();
  await apply(api, { kind: "Model", name: "main", provider: "rehearsal" });
  expect((await cli("chat", "helpdesk", "--draft", "-m", "Hello")).stderr).toContain("not a language model");
});

test.each(["end", "destroy"])("a stream that breaks before run.finished is an error (%s)", async (how) => {
  const server = await listenOnLoopback((request, response) => {
    if (request.url === "/api/health")
      return response.setHeader("content-type", "application/json").end('{"status":"ok"}');
    response.setHeader("content-type", "text/event-stream");
    response.write('data: {"type":"run.started","runId":"run_1"}\n\n', () => response[how]());
  });
  onTestFinished(server.close);
  const result = await run({ SKILLYARD_URL: server.url, SKILLYARD_API_KEY: "key" }, "chat", "a", "-m", "Hi", "--json");
  expect([result.status, eventsOf(result).at(-1).code]).toEqual([1, "CONNECTION_LOST"]);
});
