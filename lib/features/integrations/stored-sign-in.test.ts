import { expect, onTestFinished, test, vi } from "vitest";
import { apply } from "@/e2e/support/api-helpers";
import { boundLookup, storedText } from "@/e2e/support/config-helpers";
import { helpdeskAgent } from "@/e2e/support/helpdesk-scenario";
import { allow, OAUTH_CLIENT, startOAuthServers } from "@/e2e/support/oauth-servers";
import { startHelpdesk, untilTestEnds } from "@/e2e/support/test-workspace";
import { startServer } from "@/lib/api/server";
import { readSettings } from "@/lib/platform/settings";

const prod = { integration: "crm", name: "prod" };
const lookUp = { toolCalls: [{ name: "crm__lookup_order", input: { id: "1" } }] };
const DELIVERED = { isError: false, output: "Delivered. You sent Bearer [redacted]" };

/** The helpdesk, with its CRM behind an MCP server that wants a sign-in. */
async function arrange({ replies = [], auth = {}, revision = undefined } = {}) {
  const workspace = await startHelpdesk(replies);
  const { api } = workspace;
  const oauth = await untilTestEnds(startOAuthServers(workspace.server.url, revision));
  const config = { kind: "IntegrationConfig", ...prod, url: oauth.mcpUrl, auth: { type: "oauth", ...auth } };
  await api.integrations.delete({ name: "crm" });
  await apply(api, { kind: "Integration", name: "crm", type: "mcp" }, config, helpdeskAgent());
  const begin = async (client = api) => allow((await client.configs.connect(prod)).authorizationUrl);
  const connect = async () => api.configs.finishConnect(await begin());
  const status = async () => (await api.integrations.get({ name: "crm" })).configs[0].status;
  return Object.assign(workspace, { oauth, config, begin, connect, status });
}

const resultOf = (events) => events.find(({ type }) => type === "tool.result");

test("a sign-in outlasts a restart, and a chat carries on once an ended one is renewed", async () => {
  const turn = [lookUp, { text: "Done." }];
  const workspace = await arrange({ replies: [...turn, ...turn, ...turn, ...turn] });
  const { api, oauth, chat, connect, status, config, model } = workspace;
  expect((await api.agents.check({ name: "helpdesk" })).problems).toMatchObject([{ code: "credential_missing" }]);
  expect(await connect()).toMatchObject({ status: "ok", returnTo: `${workspace.server.url}/integrations/crm` });
  expect((await apply(api, config)).items).toEqual([
    { kind: "IntegrationConfig", name: "crm/prod", outcome: "unchanged" },
  ]);

  await workspace.restart();
  const first = await chat("/refunds Look it up");
  const { conversationId } = first[0];
  expect(resultOf(first)).toMatchObject(DELIVERED);

  await oauth.endSignIns();
  const reconnect = { integration: "crm", config: "prod" };
  const ended = { isError: true, reconnect, output: expect.stringMatching(/^The sign-in has ended.*invalid_grant/) };
  expect(resultOf(await chat("Again", { conversationId }))).toMatchObject(ended);
  expect(await status()).toBe("signed_out");
  // The skill's tool is still on offer.
  expect(resultOf(await chat("And again", { conversationId }))).toMatchObject(ended);
  await connect();
  const last = await chat("Now", { conversationId });
  expect(resultOf(last)).toMatchObject(DELIVERED);

  const told = JSON.stringify([first, last, model.requests, await api.integrations.list(), await api.audit.list({})]);
  const stored = await storedText(workspace.dataDir);
  expect(oauth.state.issued).toHaveLength(4);
  expect(oauth.state.issued.filter((token) => told.includes(token) || stored.includes(token))).toEqual([]);

  await api.configs.disconnect(prod);
  expect(await status()).toBe("credential_missing");
});

test.each(["2026-07-28", "2025-11-25"])(
  "parallel calls on two servers spend a rotating refresh token once, and change no revision (%s)",
  async (revision) => {
    const { oauth, connect, server, env } = await arrange({ auth: OAUTH_CLIENT, revision });
    await connect();
    const second = await untilTestEnds(startServer(readSettings(env), "none"));
    const calls = [await boundLookup(server.platform), await boundLookup(second.platform)];
    const inParallel = () => Promise.all([...calls, ...calls, ...calls].map((call) => call()));
    const workspaceRow = () => server.platform.database.read.workspace.findMany();
    const before = await workspaceRow();
    expect(await inParallel()).toEqual(Array(6).fill(DELIVERED));

    // A write gets through while the request is out, so no transaction is open.
    oauth.state.onTokenRequest = () =>
      second.platform.database.write(
        async (tx) => void (await tx.configSignIn.updateMany({ data: { url: oauth.mcpUrl } })),
      );
    for (const refreshes of [1, 2]) {
      oauth.revokeAccessTokens();
      expect(await inParallel()).toEqual(Array(6).fill(DELIVERED));
      expect(oauth.state.grants).toEqual(["authorization_code", ...Array(refreshes).fill("refresh_token")]);
    }
    expect(await workspaceRow()).toEqual(before);
  },
);

test("a token is refreshed before it expires, and a failed refresh costs neither it nor a newer one", async () => {
  const { oauth, connect, server, status } = await arrange();
  await connect();
  const call = await boundLookup(server.platform);
  const { refusals } = oauth.state;
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 560_000, shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
  oauth.state.onTokenRequest = async () => 503;
  expect(await call()).toEqual(DELIVERED);
  oauth.state.onTokenRequest = async () => undefined;
  expect(await call()).toEqual(DELIVERED);
  expect(oauth.state).toMatchObject({ refusals, grants: ["authorization_code", "refresh_token"] });
  vi.useRealTimers();

  oauth.revokeAccessTokens();
  oauth.state.onTokenRequest = async () => 503;
  expect(await call()).toEqual({ isError: true, output: expect.stringMatching(/could not be refreshed.*503/) });
  expect(await status()).toBe("ok");

  // Someone signs in anew while a refresh that is going to be refused is under way.
  await oauth.endSignIns();
  oauth.state.onTokenRequest = async () => {
    oauth.state.onTokenRequest = async () => undefined;
    await connect();
  };
  expect(await call()).toEqual(DELIVERED);
  expect(await status()).toBe("ok");
});

test("the lease of a server that died runs out", async () => {
  const { oauth, connect, server } = await arrange();
  await connect();
  const data = { refreshingUntil: new Date(Date.now() + 300) };
  await server.platform.database.write((tx) => tx.configSignIn.updateMany({ data }));
  oauth.revokeAccessTokens();
  expect(await (await boundLookup(server.platform))()).toEqual(DELIVERED);
});

test("a sign-in is finished once, in time, by who began it, for the same issuer and config", async () => {
  const { api, oauth, begin, config, serviceAccount, server, status } = await arrange();
  const other = await serviceAccount("other");
  await apply(api, { ...config, grants: [{ to: "service:other", role: "manager" }] });
  const finish = (answer, client = api) => client.configs.finishConnect(answer);
  const stale = "has expired, was already used, or was begun by someone else";

  const late = await begin();
  await server.platform.database.write((tx) => tx.connectAttempt.updateMany({ data: { expiresAt: new Date(0) } }));
  await expect(finish(late)).rejects.toThrow(stale);
  for (const iss of [oauth.apiUrl, undefined]) {
    expect(await finish({ ...(await begin()), iss })).toMatchObject({
      status: "rejected",
      message: expect.stringMatching(/issuer/i),
    });
  }
  const overtaken = await begin();
  await apply(api, { ...config, auth: { type: "oauth", scope: "orders" } });
  await expect(finish(overtaken)).rejects.toThrow("was changed");
  expect(oauth.state.grants).toEqual([]);

  const answer = await begin();
  await expect(finish(answer, other)).rejects.toThrow(stale);
  expect(await finish(answer)).toMatchObject({ status: "ok" });
  await expect(finish(answer)).rejects.toThrow(stale);

  // Tokens do not follow the address, not even for a run that is under way.
  const call = await boundLookup(server.platform);
  await apply(api, { ...config, url: `${oauth.mcpUrl}/elsewhere` });
  expect(await status()).toBe("credential_missing");
  expect((await call()).output).toContain("Nobody is signed in");
});

test("a sign-in that cannot begin says why", async () => {
  const { api, oauth, crm, serviceAccount, connect, server } = await arrange({ auth: OAUTH_CLIENT });
  await connect();
  await server.platform.database.write((tx) => tx.configSignIn.updateMany({ data: { issuer: crm.url } }));
  await expect(api.configs.connect(prod)).rejects.toThrow(`The client secret belongs to ${crm.url}`);
  await api.configs.update({ ...prod, url: `${oauth.apiUrl}/other`, auth: { type: "oauth" } });
  await expect(api.configs.connect(prod)).rejects.toThrow("which is not its own address");

  await api.configs.update({ ...prod, url: oauth.mcpUrl, auth: { type: "oauth" } });
  oauth.state.metadata = { authorization_endpoint: "ftp://127.0.0.1/auth" };
  await expect(api.configs.connect(prod)).rejects.toThrow("not an http:// or https:// address");
  oauth.state.metadata = { issuer: oauth.apiUrl };
  await expect(api.configs.connect(prod)).rejects.toThrow(/issuer/i);
  oauth.state.metadata = { registration_endpoint: undefined };
  await expect(api.configs.connect(prod)).rejects.toThrow(/does not register clients.*\/oauth\/callback/);
  await expect(api.configs.connect({ ...prod, returnTo: "https://elsewhere.invalid/" })).rejects.toThrow(
    "SKILLYARD_URL",
  );
  await api.configs.update({ ...prod, url: crm.url, auth: { type: "oauth" } });
  await expect(api.configs.connect(prod)).rejects.toThrow("publishes no OAuth metadata");

  const builder = await serviceAccount("builder");
  const mine = { ...prod, name: "mine" };
  const { refusals } = oauth.state;
  await builder.configs.create({ ...mine, url: oauth.mcpUrl, auth: { type: "oauth" } });
  await expect(builder.configs.connect(mine)).rejects.toThrow("only a workspace admin");
  expect(oauth.state.refusals).toBe(refusals);
});
