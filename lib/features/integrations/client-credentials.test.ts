import { expect, test } from "vitest";
import { apply } from "@/e2e/support/api-helpers";
import { boundLookup } from "@/e2e/support/config-helpers";
import { OAUTH_CLIENT, startOAuthServers } from "@/e2e/support/oauth-servers";
import { startHelpdesk, untilTestEnds } from "@/e2e/support/test-workspace";

const prod = { integration: "crm", name: "prod" };
const DELIVERED = { isError: false, output: "Delivered. You sent Bearer [redacted]" };

async function arrange() {
  const workspace = await startHelpdesk();
  const oauth = await untilTestEnds(startOAuthServers(workspace.server.url));
  const auth = { type: "client_credentials", tokenUrl: `${oauth.issuerUrl}/token`, ...OAUTH_CLIENT, scope: "orders" };
  return Object.assign(workspace, { oauth, auth });
}

test.each(["openapi", "mcp"])("parallel %s calls share one token, and one more after a 401", async (type) => {
  const { api, oauth, auth, server } = await arrange();
  if (type === "mcp") {
    await api.integrations.delete({ name: "crm" });
    await api.integrations.create({ name: "crm", type });
  }
  const url = type === "mcp" ? oauth.mcpUrl : oauth.apiUrl;
  await apply(api, { kind: "IntegrationConfig", ...prod, url, auth: { ...auth, secretInBody: type === "mcp" } });
  const call = await boundLookup(server.platform);
  for (const tokens of [1, 2]) {
    expect(await Promise.all([call(), call(), call()])).toMatchObject([DELIVERED, DELIVERED, DELIVERED]);
    expect(oauth.state.grants).toHaveLength(tokens);
    oauth.revokeAccessTokens();
  }
});

test("a refusal is told from an outage, and the secret follows neither address", async () => {
  const { api, oauth, auth, serviceAccount } = await arrange();
  const save = (changes, url = oauth.apiUrl, client = api) =>
    client.configs.update({ ...prod, url, auth: { ...auth, ...changes } });
  const outcome = (status, message) => ({ status, message: expect.stringMatching(message) });
  expect(await save({ clientSecret: "wrong" })).toMatchObject(outcome("rejected", /invalid_client/));
  // The API turns down every token without the scope, so a second one is tried, and no third.
  oauth.state.grants.length = 0;
  expect(await save({ scope: "" })).toMatchObject(outcome("rejected", /401/));
  expect(oauth.state.grants).toHaveLength(2);
  oauth.state.onTokenRequest = async () => 503;
  expect(await save({})).toMatchObject(outcome("unreachable", /503/));
  oauth.state.onTokenRequest = async () => undefined;

  const kept = { clientSecret: undefined };
  const elsewhere = { tokenUrl: `${oauth.apiUrl}/token` };
  expect(await save(kept)).toMatchObject(outcome("ok", /credential was accepted/));
  expect(await save({ ...kept, ...elsewhere })).toMatchObject({ status: "credential_missing" });
  await save({});
  expect(await save(kept, `${oauth.apiUrl}/v2`)).toMatchObject({ status: "credential_missing" });

  // What an admin allowed for one token address does not pass to another.
  const manager = await serviceAccount("manager");
  const grants = [{ to: "service:manager", role: "manager" }];
  await apply(api, { kind: "IntegrationConfig", ...prod, url: oauth.apiUrl, auth, grants });
  expect(await save(elsewhere, oauth.apiUrl, manager)).toMatchObject(outcome("unreachable", /only a workspace admin/));
});
