import { createRouterClient } from "@orpc/server";
import { expect, test } from "vitest";
import { apply, collect, publish, skillText } from "@/e2e/support/api-helpers";
import { crmConfig, helpdeskAgent, REFUNDS_BODY } from "@/e2e/support/helpdesk-scenario";
import { operationTable } from "@/e2e/support/operation-table";
import { addPerson } from "@/e2e/support/people";
import { startHelpdesk, untilTestEnds } from "@/e2e/support/test-workspace";
import { startWellKnownServer } from "@/e2e/support/well-known-server";
import { signIn } from "@/lib/features/people/sign-ins";
import { router } from "./router";

const routes = new Map(
  Object.entries(router).flatMap(([group, members]) =>
    Object.entries(members).map(([name, operation]) => [`${group}.${name}`, operation["~orpc"].route]),
  ),
);
/** They check a one-time token instead, and have tests of their own. */
const WITHOUT_A_CALLER = ["people.setUp", "people.join"];

/** From least to most. Each holds the role of that rank on every thing, and may do all that the ones before may. */
const RANKS = ["stranger", "reader", "user", "writer", "manager", "admin"];
const ROLES = {
  repository: { reader: "viewer", user: "builder", writer: "publisher", manager: "admin" },
  agent: { reader: "runner", user: "tester", writer: "editor", manager: "admin" },
  model: { user: "user", writer: "user", manager: "manager" },
  config: { user: "user", writer: "user", manager: "manager" },
  knowledge: { user: "user", writer: "user", manager: "manager" },
  integration: { manager: "manager" },
};

const CHATTING = ["agents.get", "runs.start", "runs.upload", "conversations.list"];
const FOR_RUN_KEYS =
  /^(people\.me|runs\.(start|watch|stop|answer|upload|readFile|downloadFile)|conversations\.(list|get))$/;

/** Whether each caller may call an operation, given the least rank that may. */
const CALLERS = {
  nobody: () => false,
  ...Object.fromEntries(RANKS.map((rank, index) => [rank, (_, least) => RANKS.slice(0, index + 1).includes(least)])),
  writer: (_, least) => [...RANKS.slice(0, RANKS.indexOf("writer") + 1), "requester"].includes(least),
  admin: (_, least) => least !== "browser" && least !== "requester",
  browser: (_, least) => least !== "owner" && least !== "requester",
  runner: (operation, least) => least === "stranger" || CHATTING.includes(operation),
  "read key": (operation) =>
    routes.get(operation).method === "GET" || /^(agents.preview|overlap.inCatalog|access.stopViewing)$/.test(operation),
  "run key": (operation) => FOR_RUN_KEYS.test(operation),
};

/** Things that only an admin may know of, which use and neighbour the shared ones. */
async function arrangeVault({ api, crm, chat }) {
  await publish(
    api,
    "vault",
    { "vault-skill/SKILL.md": skillText("vault-skill", { body: "refunds", tools: "vault.x" }) },
    { label: "vault" },
  );
  await apply(
    api,
    { kind: "Model", name: "vault-model", provider: "rehearsal" },
    { ...crmConfig(crm.url), name: "vault-config" },
    { ...helpdeskAgent(), name: "vault-agent" },
  );
  await api.agents.release({ name: "vault-agent" });
  await chat("/refunds In the vault", { name: "vault-agent" });
  await api.drafts.create({ repository: "vault", name: "vault-draft" });
  await api.knowledge.create({ name: "vault-source" });
}

/** The ID of a run of each kind. */
async function arrangeTestRuns({ api }) {
  const cases = ["Refund me", "Money back", "Hello", "Goodbye"].map((query, at) => ({ query, shouldTrigger: at < 2 }));
  await api.triggers.addCases({ ref: "support/refunds", cases });
  const target = { name: "helpdesk", skill: "support/refunds", runs: 1 };
  const evals = [{ id: 1, prompt: "Hello", checks: { contains: "Done" } }];
  await publish(api, "support", {
    "tested/SKILL.md": skillText("tested"),
    "tested/evals/evals.json": JSON.stringify({ evals }),
  });
  return {
    trigger: (await api.triggers.run(target)).id,
    behaviour: (await api.behaviour.run({ ...target, skill: "support/tested" })).id,
    improve: (await api.improve.start(target)).id,
  };
}

async function arrange() {
  const workspace = await startHelpdesk();
  const { api, clientWith } = workspace;
  const clients = { admin: api, nobody: clientWith() };
  for (const rank of [...RANKS.slice(0, -1), "runner"]) clients[rank] = await workspace.serviceAccount(rank);
  const integration = await api.integrations.get({ name: "crm" });
  const agent = await api.agents.get({ name: "helpdesk" });
  const ids = {
    repository: (await api.repositories.list()).items[0].id,
    model: (await api.models.list()).items[0].id,
    agent: agent.id,
    integration: integration.id,
    config: integration.configs[0].id,
    knowledge: (await api.knowledge.create({ name: "handbook" })).id,
  };
  for (const [kind, roles] of Object.entries(ROLES)) {
    const grants = Object.entries(roles).map(([rank, role]) => ({ to: `service:${rank}`, role }));
    await api.grants.replace({ kind, id: ids[kind], grants });
  }
  await api.access.grant({ kind: "agent", id: ids.agent, to: "service:runner", role: "runner" });
  for (const scope of ["read", "run"])
    clients[`${scope} key`] = clientWith((await api.keys.create({ name: scope, scope })).key);
  await api.knowledge.upload({ params: { name: "handbook" }, body: new File(["Paid leave"], "leave.md") });
  await arrangeVault(workspace);
  ids.requester = (await clients.writer.people.me()).id;
  ids.accessRequest = (await clients.writer.access.request({ kind: "model", name: "main", role: "manager" })).id;
  await api.agents.release({ name: "helpdesk" });
  const upload = await api.runs.upload({ params: { name: "helpdesk" }, body: new File(["Notes"], "notes.md") });
  const [started] = await workspace.chat("Hi", { files: [upload.id] });
  await api.keys.create({ name: "spare" });
  const keyId = (await api.keys.list()).items.find(({ name }) => name === "spare").id;

  const skillDraft = await api.drafts.get(await api.drafts.open({ ref: "support/refunds" }));

  const site = await untilTestEnds(startWellKnownServer({ leave: skillText("leave") }));
  await collect(api.sources.import({ repository: "support", source: { kind: "well-known", url: site.url } }));
  const [source] = (await api.sources.list({})).items;

  await api.repositories.setPolicy({ name: "support", protectedLabels: ["reviewed"] });
  const { requestId } = await clients.writer.skills.promote({ ref: "support/refunds", label: "reviewed" });

  const person = await addPerson(api, "person@example.com", { isAdmin: true });
  const { platform } = workspace.server;
  const caller = await signIn(platform, { ...person, client: "192.0.2.1" });
  clients.browser = createRouterClient(router, { context: { platform, caller } });

  const rows = operationTable({
    person,
    invited: await api.people.invite({ email: "leaver@example.com" }),
    requestId,
    ...workspace,
    ...started,
    ids,
    keyId,
    skillDraft,
    source,
    testRuns: await arrangeTestRuns(workspace),
    draft: agent.draft.definition,
  });
  return { api, clients, rows };
}

/** Gives the verdict, and all that the caller was told. */
async function attempt(client, operation, input) {
  const [group, name] = operation.split(".");
  try {
    const output = await client[group][name](input);
    if (output instanceof Blob) return { verdict: "allowed", told: await output.text() };
    return {
      verdict: "allowed",
      told: JSON.stringify(Symbol.asyncIterator in output ? await collect(output) : output),
    };
  } catch ({ status, message }) {
    // These come after the permission check. The browser's calls are direct, so they carry no upload.
    const passed = status === 409 || /is a private address|Send the file as/.test(message);
    return {
      verdict: passed ? "allowed" : ({ 401: "signed out", 403: "refused", 404: "refused" }[status] ?? message),
      told: message,
    };
  }
}

test.each(Object.keys(CALLERS))(
  'every operation gives the caller "%s" its due, and no name that it may not read',
  async (caller) => {
    const { api, clients, rows } = await arrange();
    expect([...rows.map(([operation]) => operation), ...WITHOUT_A_CALLER].sort()).toEqual([...routes.keys()].sort());
    const isAdmin = ["admin", "browser", "read key", "run key"].includes(caller);
    const hidden = [
      ...(isAdmin ? [] : ["vault"]),
      ...(["nobody", "stranger", "runner"].includes(caller)
        ? ["support", REFUNDS_BODY, "Decides on", '"prod"', '"main"']
        : []),
      ...(["nobody", "stranger"].includes(caller) ? ["helpdesk", "refunds"] : []),
    ];
    const [{ seq: before }] = (await api.audit.list({})).items;

    for (const [operation, least, input] of rows) {
      const { verdict, told } = await attempt(clients[caller], operation, input);
      const refusal = caller === "nobody" ? "signed out" : "refused";
      expect
        .soft(verdict, `${operation}: ${told.slice(0, 200)}`)
        .toBe(CALLERS[caller](operation, least) ? "allowed" : refusal);
      const asked = JSON.stringify(input ?? "");
      expect
        .soft(
          hidden.filter((name) => told.includes(name) && !asked.includes(name)),
          `${operation}: ${told}`,
        )
        .toEqual([]);
    }

    if (caller !== "read key") return;
    const { items } = await api.audit.list({ limit: 200 });
    const actions = new Set(items.filter(({ seq }) => seq > before).map(({ action }) => action));
    expect([...actions].filter((action) => !/refused|downloaded|exported|verified/.test(action))).toEqual([]);
  },
);

test("a stranger's lists are empty, and what is hidden reads like what does not exist", async () => {
  const { api, serviceAccount } = await startHelpdesk();
  const stranger = await serviceAccount("stranger");
  expect(await stranger.skills.list({ q: "refunds" })).toMatchObject({ items: [], total: 0 });
  expect(await stranger.skills.filters()).toEqual({ labels: [], integrations: [] });
  expect((await stranger.repositories.list()).items).toEqual([]);
  expect((await stranger.agents.list()).items).toEqual([]);
  expect((await stranger.models.list()).items).toMatchObject([{ name: "rehearsal", usedBy: [] }]);
  expect((await stranger.integrations.list()).items).toMatchObject([{ configs: [], usedBy: [] }]);
  await expect(stranger.skills.get({ ref: "support/refunds" })).rejects.toThrow('There is no skill "support/refunds".');

  await apply(api, { kind: "Repository", name: "support", grants: [{ to: "everyone", role: "viewer" }] });
  expect((await stranger.skills.list({})).items).toMatchObject([
    { name: "refunds", agentCount: 0, permissions: ["read"] },
  ]);
  await expect(stranger.skills.promote({ ref: "refunds", label: "staging" })).rejects.toThrow('"publish" permission');
  await apply(api, { kind: "Repository", name: "support", grants: [] });
  expect((await stranger.skills.list({})).items).toEqual([]);
});
