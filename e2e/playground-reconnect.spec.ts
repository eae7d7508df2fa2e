import { apply, publish } from "./support/api-helpers";
import { helpdeskAgent, refundsSkill } from "./support/helpdesk-scenario";
import { allow, startOAuthServers } from "./support/oauth-servers";
import { test as base, expect, partsOf } from "./support/playground-test";

const test = base.extend<{ oauth: Awaited<ReturnType<typeof startOAuthServers>> }>({
  async oauth({ studio }, use) {
    const oauth = await startOAuthServers(studio.url);
    await use(oauth);
    await oauth.close();
  },
  allowedOrigins: ({ oauth }, use) => use([oauth.issuerUrl]),
});

test("a call whose sign-in has ended offers to reconnect, and the chat goes on", async ({
  page,
  api,
  oauth,
  model,
}) => {
  const { call, send } = partsOf(page);
  const prod = { integration: "crm", name: "prod" };
  const lookUp = { toolCalls: [{ name: "crm__lookup_order", input: { id: "1" } }] };
  await publish(api, "support", refundsSkill());
  await apply(
    api,
    { kind: "Integration", name: "crm", type: "mcp" },
    { kind: "IntegrationConfig", ...prod, url: oauth.mcpUrl, auth: { type: "oauth" } },
    helpdeskAgent({}, { model: "scripted" }),
  );
  await api.configs.finishConnect(await allow((await api.configs.connect(prod)).authorizationUrl));
  await oauth.endSignIns();

  await page.goto("/playground?agent=helpdesk");
  model.replies.push(lookUp);
  await send("/refunds Look it up");
  await call("crm.lookup_order").getByRole("button", { name: "Reconnect" }).click();
  await page.getByRole("button", { name: "Allow" }).click();
  await expect(call("crm.lookup_order")).toContainText("crm/prod is connected again");
  model.replies.push(lookUp);
  await send("Again");
  await expect(call("crm.lookup_order")).toContainText("Done");
});
