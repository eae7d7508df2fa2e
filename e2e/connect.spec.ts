import path from "node:path";
import { apply, publish } from "./support/api-helpers";
import { helpdeskAgent, refundsSkill } from "./support/helpdesk-scenario";
import { OAUTH_CLIENT, startOAuthServers } from "./support/oauth-servers";
import { startScriptedOpenAI } from "./support/scripted-openai";
import { button, conversation, send } from "./support/studio-steps";
import { test as base, expect } from "./support/studio-test";

const test = base.extend<{ oauth: Awaited<ReturnType<typeof startOAuthServers>> }>({
  async oauth({ studio, api }, use) {
    await api.integrations.create({ name: "crm", type: "mcp" });
    const oauth = await startOAuthServers(studio.url);
    await use(oauth);
    await oauth.close();
  },
  allowedOrigins: ({ oauth }, use) => use([oauth.issuerUrl]),
});

const field = (page, name) => page.getByRole("textbox", { name, exact: true });

test("an OAuth config is connected from its page after a refusal, again from a skill's card, and again from the chat", async ({
  page,
  api,
  oauth,
}) => {
  const row = page.getByRole("listitem", { name: "prod" });
  await page.goto("/integrations/crm");
  await button(page, "Add config").click();
  await field(page, "Name").fill("prod");
  await field(page, "Address").fill(oauth.mcpUrl);
  await page.getByLabel("Authentication").selectOption("OAuth sign-in");
  await button(page, "Save and connect").click();
  await button(page, "Deny").click();
  await expect(page.getByRole("main").getByRole("alert")).toContainText(/crm\/prod was not connected.*access_denied/);
  await page.getByRole("link", { name: "Go back" }).click();
  await expect(row).toContainText("Nobody has signed in yet");
  await button(row, "Connect").click();
  await button(page, "Allow").click();
  await expect(row).toContainText("Connected to orders, which offers 1 tool");
  await expect(page).toHaveURL("/integrations/crm");

  await oauth.endSignIns();
  await button(row, "Test").click();
  await expect(row).toContainText("Sign-in ended");
  await expect(button(row, "Reconnect")).toBeVisible();
  await button(row, "Disconnect").click();
  await button(page.getByRole("alertdialog"), "Disconnect").click();
  await expect(row).toContainText("Credential missing");

  await publish(api, "support", refundsSkill());
  const lookUp = { toolCalls: [{ name: "crm__lookup_order", input: { id: "1" } }] };
  const replies = [lookUp, { text: "I cannot look." }, lookUp, { text: "It has arrived." }];
  const model = await startScriptedOpenAI((_, index) => replies[index]);
  const main = { kind: "Model", name: "main", provider: "openai-compatible", baseUrl: model.url, model: "scripted" };
  await apply(api, main, helpdeskAgent());
  await page.goto("/agents/helpdesk");
  const card = page.getByRole("group", { name: "support/refunds" });
  await button(card, "Add credential").click();
  await button(page, "Save and connect").click();
  await button(page, "Allow").click();
  await expect(card).toContainText("Ready");

  await oauth.endSignIns();
  await send(page, "/refunds Where is order 1?");
  await expect(conversation(page)).toContainText(/The sign-in to crm\/prod has ended.*I cannot look/);
  await expect(button(conversation(page), "Reconnect")).toBeVisible();
  await button(conversation(page), "Reconnect").click();
  await button(page, "Allow").click();
  await expect(conversation(page)).toContainText("crm/prod is connected again");
  await send(page, "Try again");
  await expect(conversation(page)).toContainText("It has arrived.");
  expect(oauth.mcp.seen.calls).toBe(1);
  await model.close();
});

test("a config goes from client credentials to a program, whose secret is kept but never shown", async ({
  page,
  oauth,
}) => {
  const row = page.getByRole("listitem", { name: "default" });
  const save = button(page, "Save and test");
  await page.goto("/integrations/crm?addConfig=true");
  await field(page, "Address").fill(oauth.mcpUrl);
  await page.getByLabel("Authentication").selectOption("OAuth client credentials");
  await field(page, "Token address").fill(`${oauth.issuerUrl}/token`);
  await field(page, "Client ID").fill(OAUTH_CLIENT.clientId);
  await field(page, "Client secret").fill("wrong");
  await field(page, "Scope").fill("orders");
  await save.click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("invalid_client");
  await field(page, "Client secret").fill(OAUTH_CLIENT.clientSecret);
  await save.click();
  await expect(row).toContainText("Connected to orders");

  await button(row, "Edit").click();
  await page.getByRole("radio", { name: "Local program" }).click();
  await field(page, "Command").fill(process.execPath);
  await field(page, "Arguments").fill(path.resolve("e2e/support/stdio-server.mjs"));
  await button(page, "Add variable").click();
  await field(page, "Variable name").fill("API_KEY");
  await field(page, "Variable value").fill("a key");
  await save.click();
  await expect(row).toContainText(/Connected to orders.*stdio-server\.mjs/);

  await button(row, "Edit").click();
  await expect(field(page, "Variable value")).toHaveValue("");
  await expect(field(page, "Variable value")).toHaveAttribute("placeholder", "Stored");
  await save.click();
  await expect(row).toContainText("Connected to orders");
});
