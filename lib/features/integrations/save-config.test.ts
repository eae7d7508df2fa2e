import { expect, test } from "vitest";
import { apply } from "@/e2e/support/api-helpers";
import { storedText } from "@/e2e/support/config-helpers";
import { listenOnLoopback } from "@/e2e/support/crm-server";
import { CRM_TOKEN, crmConfig, helpdeskAgent } from "@/e2e/support/helpdesk-scenario";
import { startHelpdesk, untilTestEnds } from "@/e2e/support/test-workspace";

const prod = { integration: "crm", name: "prod" };

test("a secret is kept while the address stays, and never follows it elsewhere", async () => {
  const { api, crm, model } = await startHelpdesk();
  const update = (url) => api.configs.update({ ...prod, url, auth: { type: "bearer" } });
  expect(await update(crm.url)).toMatchObject({ changed: false, status: "ok" });
  expect(await update(`${crm.url}/elsewhere`)).toMatchObject({ changed: true, status: "credential_missing" });
  expect(crm.requests).toEqual([]);

  const main = { name: "main", provider: "openai-compatible", model: "scripted", baseUrl: model.url };
  await api.models.update({ ...main, apiKey: "model-key" });
  await api.models.update(main);
  expect(await api.models.test(main)).toMatchObject({ ok: true });
  expect(model.headers.at(-1).authorization).toBe("Bearer model-key");
  await api.models.update({ ...main, baseUrl: `${model.url}/elsewhere` });
  expect((await api.models.list()).items[0]).toMatchObject({ name: "main", hasKey: false });
});

test("a credential that a tool echoes reaches no response, model request or stored file", async () => {
  const call = { toolCalls: [{ name: "crm__search_articles", input: {} }] };
  const { api, model, chat, dataDir } = await startHelpdesk([call]);
  const echo = await untilTestEnds(
    listenOnLoopback((request, response) => response.end(JSON.stringify(request.headers))),
  );
  await apply(api, crmConfig(echo.url), helpdeskAgent({}, { tools: { "crm.search_articles": "prod" } }));

  const events = await chat("Search");
  expect(events).toContainEqual(
    expect.objectContaining({ type: "tool.result", output: expect.stringContaining("[redacted]") }),
  );
  expect(
    JSON.stringify([events, model.requests, await api.integrations.list(), await api.audit.list({})]),
  ).not.toContain(CRM_TOKEN);
  expect((await storedText(dataDir)).includes(CRM_TOKEN)).toBe(false);
});

test("only a workspace admin can point a config, a model or a document at loopback", async () => {
  const { crm, model, serviceAccount } = await startHelpdesk();
  const builder = await serviceAccount("builder");
  const refusal = expect.stringContaining("only a workspace admin");

  expect(await builder.configs.create({ ...prod, name: "mine", url: crm.url })).toMatchObject({
    status: "unreachable",
    message: refusal,
  });
  await builder.models.create({ name: "mine", provider: "openai-compatible", baseUrl: model.url, model: "m" });
  expect(await builder.models.test({ name: "mine" })).toEqual({ ok: false, message: refusal });
  const byAddress = builder.integrations.create({
    name: "mine",
    type: "openapi",
    documentUrl: `${crm.url}/openapi.json`,
  });
  await expect(byAddress).rejects.toMatchObject({ message: refusal });
  expect([crm.requests, model.requests]).toEqual([[], []]);
});

test("a config can be used without being readable", async () => {
  const { api, crm, serviceAccount } = await startHelpdesk();
  const builder = await serviceAccount("builder");
  await apply(api, { ...crmConfig(crm.url), grants: [{ to: "service:builder", role: "user" }] });
  expect((await builder.integrations.get({ name: "crm" })).configs).toMatchObject([
    { name: "prod", url: null, status: "ok" },
  ]);
});

test("an integration's manager cannot steer a config that they do not manage", async () => {
  const { api, crm, serviceAccount } = await startHelpdesk();
  const manager = await serviceAccount("manager");
  const integration = { kind: "Integration", name: "crm", type: "openapi", document: crm.document };
  await apply(api, { ...integration, grants: [{ to: "service:manager", role: "manager" }] });
  const document = { ...crm.document, paths: { "/payroll/{id}": crm.document.paths["/orders/{id}"] } };
  await expect(apply(manager, { ...integration, document })).rejects.toThrow("a config that you do not manage");
});

test("a stranger's model or config never ends up in someone else's agent", async () => {
  const { api, crm, serviceAccount } = await startHelpdesk();
  const stranger = await serviceAccount("stranger");
  await apply(stranger, {
    kind: "Model",
    name: "theirs",
    provider: "rehearsal",
    grants: [{ to: "everyone", role: "user" }],
  });
  await api.agents.create({ name: "new" });
  expect((await api.agents.get({ name: "new" })).draft.definition.steps[0].model).toBe("main");

  await api.models.delete({ name: "main" });
  await api.configs.delete(prod);
  await expect(stranger.models.create({ name: "main", provider: "rehearsal" })).rejects.toThrow("is taken");
  await expect(stranger.configs.create({ ...prod, url: crm.url })).rejects.toThrow("is taken");
});

test("a 401 marks the credential as rejected only when a test fails too", async () => {
  const call = { toolCalls: [{ name: "crm__lookup_order", input: { id: "locked" } }] };
  const { api, chat } = await startHelpdesk([call, { text: "No." }, call]);
  let revoked = false;
  const server = await untilTestEnds(
    listenOnLoopback(({ url }, response) => response.writeHead(revoked || url.includes("locked") ? 401 : 200).end()),
  );
  await apply(api, crmConfig(server.url));
  const statusAfterCall = async () => {
    await chat("/refunds Look it up");
    return (await api.integrations.get({ name: "crm" })).configs[0].status;
  };
  expect(await statusAfterCall()).toBe("ok");
  revoked = true;
  expect(await statusAfterCall()).toBe("rejected");
});
