import type { Page, Route } from "@playwright/test";
import { apply, publish, skillText } from "./support/api-helpers";
import { startCrmServer } from "./support/crm-server";
import { button, release } from "./support/studio-steps";
import { expect, test } from "./support/studio-test";
import { ADMIN } from "./support/test-environment";

const TOKEN = "crm-test-token";

const instructions = (page: Page) => page.getByRole("textbox", { name: "Instructions" });
const saveStatus = (page: Page) => page.getByRole("status", { name: "Draft" });

async function attach(page: Page, skill: string) {
  await button(page, "Attach skill").click();
  await page.getByPlaceholder("Search skills").fill(skill);
  await page.getByRole("option", { name: `shop/${skill}` }).click();
  return page.getByRole("group", { name: `shop/${skill}` });
}

test("a card tells its five errors apart and fixes each, then the agent is previewed and released", async ({
  page,
  api,
}) => {
  const crm = await startCrmServer({ token: TOKEN });
  const dialog = page.getByRole("dialog");
  await api.repositories.create({ name: "shop" });
  await publish(api, "shop", {
    "refunds/SKILL.md": skillText("refunds", { tools: "crm.lookup_order crm.refund", body: "Refund within 30 days." }),
    "faq/SKILL.md": skillText("faq", { tools: "crm.search_articles" }),
  });

  await page.goto("/agents");
  await button(page, "Create your first agent").click();
  await dialog.getByLabel("Name").fill("front desk");
  await button(dialog, "Create agent").click();
  await expect(dialog.getByRole("alert")).toContainText("with no spaces");
  await dialog.getByLabel("Name").fill("desk");
  await button(dialog, "Create agent").click();
  const refunds = await attach(page, "refunds");

  await test.step("no such integration, said once for both tools", async () => {
    await expect(refunds.getByRole("alert")).toHaveText([/No such integration.*"crm"/]);
    await button(page, "Release").click();
    await expect(dialog.getByRole("img", { name: "Failed" })).toHaveCount(1);
    await expect(button(dialog, "Release")).toBeDisabled();
    await button(dialog, "answer › shop/refunds").click();
    await expect(refunds).toBeFocused();
    await button(refunds, "Create integration").click();
    await expect(dialog.getByRole("textbox", { name: "Name" })).toHaveValue("crm");
    await dialog.getByLabel("Document address").fill(`${crm.url}/openapi.json`);
    await button(dialog, "Add integration").click();
    await expect(dialog).toContainText("Add a config to crm");
    await dialog.getByRole("textbox", { name: "Name" }).fill("prod");
    await dialog.getByRole("textbox", { name: "Address" }).fill(crm.url);
    await button(dialog, "Save and test").click();
    await button(dialog, "Done").click();
    await expect(button(refunds, "Config for crm.refund")).toHaveText("prod");
  });

  await test.step("credential missing, then rejected", async () => {
    await expect(refunds.getByRole("alert")).toHaveText([/^Credential missing/]);
    await button(refunds, "Add credential").click();
    await dialog.getByRole("textbox", { name: "Token" }).fill("wrong");
    await button(dialog, "Save and test").click();
    await button(dialog, "Done").click();
    await expect(refunds.getByRole("alert")).toHaveText([/^Credential rejected/]);
    await button(refunds, "Replace credential").click();
    await dialog.getByRole("textbox", { name: "Token" }).fill(TOKEN);
    await button(dialog, "Save and test").click();
    await expect(refunds).toContainText("Ready");
    await expect(refunds).toBeFocused();
  });

  const faq = await attach(page, "faq");
  await test.step("no config chosen: a sole config is only suggested", async () => {
    await expect(faq.getByRole("alert")).toHaveText([/^No config chosen/]);
    await button(page, "1 problem").click();
    await page.getByRole("menuitem", { name: "No config chosen" }).click();
    await expect(faq).toBeFocused();
    await button(faq, "Use prod").click();
    await expect(faq).toContainText("Ready");
  });

  await test.step("preview", async () => {
    await button(page, "Preview").click();
    const before = dialog.getByRole("region", { name: "Before activation" });
    const after = dialog.getByRole("region", { name: "After activation" });
    await expect(before).toContainText("Handles refunds.");
    await expect(before).not.toContainText(/Refund within 30 days|lookup_order/);
    await expect(after).toContainText(/About \d+ tokens more/);
    await expect(after).toContainText(/lookup_order.*Refund within 30 days/s);
    await expect(after).not.toContainText("Body of faq.");
    await button(dialog, "Choose a skill").click();
    await page.getByRole("option", { name: "faq" }).click();
    await after.getByRole("radio", { name: "Whole request" }).click();
    await expect(after.getByRole("region", { name: "Messages" })).toContainText("Body of faq.");
    await button(dialog, "Close").click();
  });

  await test.step("release takes the typing that was still unsaved", async () => {
    await button(page, "Add direct tool").click();
    await page.getByRole("option", { name: "crm.lookup_order" }).click();
    const direct = page.getByRole("region", { name: "Direct tools" });
    await button(direct, "Use prod").click();
    const [read, write] = [direct.getByLabel("Approval for"), refunds.getByLabel("Approval for crm.refund")];
    await expect(read).toHaveValue("allow");
    await read.selectOption("Ask");
    await expect(write).toHaveValue("ask");
    await write.selectOption("Deny");
    await expect(saveStatus(page)).toHaveText("Saved");
    await expect(read).toHaveAccessibleDescription("Default: allow, as it only reads");
    await expect(write).toHaveAccessibleDescription("Default: ask, as it may write");
    await faq.getByLabel("Version").selectOption("Pinned to v1");
    await instructions(page).fill("Be brief.");
    await release(page);
    await expect(page.getByText("Release 1 live")).toBeVisible();
    await expect(button(page, "Release")).toBeDisabled();
    expect(await api.agents.check({ name: "desk" })).toMatchObject({ isLive: true });
    expect((await api.agents.get({ name: "desk" })).draft?.definition.steps[0]).toMatchObject({
      instructions: "Be brief.",
      approvals: { "crm.lookup_order": "ask", "crm.refund": "deny" },
      skills: [{ bindings: { "crm.lookup_order": "prod" } }, { ref: expect.stringMatching(/@1$/) }],
    });
    await faq.getByRole("switch", { name: "Preload" }).click();
    await expect(page.getByText("Draft differs")).toBeVisible();
  });

  await test.step("tool no longer offered, in the live release too", async () => {
    const { paths } = crm.document;
    const articles = paths["/articles"];
    Reflect.deleteProperty(paths, "/articles");
    await api.integrations.update({ name: "crm", type: "openapi", documentUrl: `${crm.url}/openapi.json` });
    paths["/articles"] = articles;
    await page.reload();
    await expect(faq.getByRole("alert")).toHaveText([/^Tool no longer offered/]);
    await expect(button(page, "1 problem, 1 live")).toBeVisible();
    await button(page, "Preview").click();
    await expect(dialog).toContainText('faq: crm/prod no longer offers a tool "search_articles".');
    await button(dialog, "Close").click();
    await button(faq, "Refresh tools").click();
    await expect(faq).toContainText("Ready");
  });

  await test.step("two configs for one tool", async () => {
    const auth = { type: "bearer", token: TOKEN } as const;
    await api.configs.create({ integration: "crm", name: "sandbox", url: crm.url, auth });
    await page.reload();
    await button(faq, "Add tool").click();
    await page.getByRole("option", { name: "crm.refund" }).click();
    await button(faq, "Config for crm.refund").click();
    await page.getByRole("option", { name: "sandbox" }).click();
    await expect(refunds.getByRole("alert")).toHaveText([/^Configs clash/]);
    await button(faq, "Use sandbox for all").click();
    await expect(refunds).toContainText("Ready");
    await expect(button(refunds, "Config for crm.refund")).toHaveText("sandbox");
    await button(refunds, "Config for crm.refund").click();
    await expect(page.getByRole("option", { selected: true })).toContainText("sandbox");
    await page.keyboard.press("Escape");
  });

  await test.step("a deleted config is proposed by its name, and a removed card passes the focus on", async () => {
    await expect(saveStatus(page)).toHaveText("Saved");
    await api.configs.delete({ integration: "crm", name: "sandbox" });
    await page.reload();
    await expect(faq.getByRole("alert")).toContainText("No config crm/sandbox is available.");
    await button(faq, "Create config").click();
    await expect(dialog.getByRole("textbox", { name: "Name" })).toHaveValue("sandbox");
    await button(dialog, "Cancel").click();
    await button(faq, "Remove shop/faq").click();
    await expect(page.locator(":focus").getByRole("region", { name: "Skills", exact: true })).toBeVisible();
  });
  await crm.close();
});

test("edits survive a reload, leaving the page and a failed save", async ({ page, api }) => {
  const dialog = page.getByRole("dialog");
  await api.agents.create({ name: "desk" });
  await page.goto("/agents/desk");
  await button(page, "Add step").click();
  await dialog.getByLabel("Name").fill("polish");
  await button(dialog, "Add step").click();
  await expect(page.getByText("{{steps.answer.output}}")).toBeVisible();
  await instructions(page).fill("Shorten {{steps.answer.output}}");
  await expect(saveStatus(page)).toHaveText("Saved");
  await page.reload();
  await expect(instructions(page)).toHaveValue("Shorten {{steps.answer.output}}");

  await button(page, "Actions for answer").click();
  await page.getByRole("menuitem", { name: "Rename" }).click();
  await dialog.getByLabel("Name").fill("write");
  await button(dialog, "Rename").click();
  await button(page, "Actions for polish").click();
  await page.getByRole("menuitem", { name: "Move up" }).click();
  await expect(instructions(page)).toHaveValue("Shorten {{steps.write.output}}");
  await expect(page.getByText('"write", which is not an earlier step')).toBeVisible();

  const steps = page.getByRole("navigation", { name: "Steps" });
  await button(page, "Actions for polish").click();
  await page.getByRole("menuitem", { name: "Remove" }).click();
  await button(page.getByRole("alertdialog"), "Remove step").click();
  await expect(steps).toBeFocused();
  await expect(steps.getByRole("listitem")).toHaveText([/write/]);
  await button(page, "Undo").click();
  await expect(steps.getByRole("listitem")).toHaveText([/polish/, /write/]);

  const toList = page.getByRole("navigation", { name: "Breadcrumb" }).getByRole("link", { name: "Agents" });
  await page.route("**/draft", (route) => route.abort());
  await button(page, "Details").click();
  await page.getByLabel("Suggested prompt 1").fill("Where is order A-1042?");
  await expect(saveStatus(page)).toHaveText("Not saved");
  await expect(page.getByText("The server could not be reached.")).toBeVisible();
  await toList.click();
  await button(page.getByRole("alertdialog", { name: "Leave without saving?" }), "Cancel").click();
  await page.unroute("**/draft");
  await expect(saveStatus(page)).toHaveText("Saved");

  await page.getByLabel("Description").fill("Answers the front desk.");
  await toList.click();
  await expect(page.getByRole("row", { name: "desk" })).toContainText(/Answers the front desk\..*In the draft/);
  expect((await api.agents.get({ name: "desk" })).suggestedPrompts).toEqual(["Where is order A-1042?"]);

  await page.getByRole("link", { name: "desk" }).click();
  await button(page, "Agent actions").click();
  await page.getByRole("menuitem", { name: "Delete agent" }).click();
  await button(page.getByRole("alertdialog"), "Delete agent").click();
  await expect(page.getByText("No agents yet")).toBeVisible();
  await page.goto("/agents/desk");
  await expect(page.getByText("No such agent")).toBeVisible();
});

test("two tabs that edit one draft lose nothing", async ({ page, context, api }) => {
  await api.agents.create({ name: "desk" });
  const stored = async () => (await api.agents.get({ name: "desk" })).draft?.definition.steps[0]?.instructions;
  const other = await context.newPage();
  for (const tab of [page, other]) {
    await tab.goto("/agents/desk");
    await expect(saveStatus(tab)).toHaveText("Saved");
  }

  /** The second tab's save is held back until the first tab's has landed. */
  async function collide(first: string, second: string) {
    const held = new Promise<Route>((resolve) => void other.route("**/draft", resolve, { times: 1 }));
    await instructions(other).fill(second);
    const save = await held;
    await instructions(page).fill(first);
    await expect.poll(stored).toBe(first);
    await save.continue();
    await expect(other.getByText("This draft was changed elsewhere")).toBeVisible();
    await expect(instructions(other)).toHaveValue(second);
  }

  await collide("First tab.", "Second tab.");
  await instructions(other).fill("Second tab, continued.");
  await button(other, "Load theirs").click();
  await expect(instructions(other)).toHaveValue("First tab.");

  await collide("First tab again.", "Second tab again.");
  await button(other, "Keep mine").click();
  await expect.poll(stored).toBe("Second tab again.");
  await other.close();
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange", { bubbles: true })));
  await expect(instructions(page)).toHaveValue("Second tab again.");

  await button(page, "Agent actions").click();
  await page.getByRole("menuitem", { name: "Earlier drafts" }).click();
  const kept = page.getByRole("dialog").getByRole("listitem");
  await expect(kept).toContainText(["First tab again.", "Second tab again.", "Second tab, continued.", "Second tab."]);
  await button(kept.filter({ hasText: "continued" }), "Restore").click();
  await expect(instructions(page)).toHaveValue("Second tab, continued.");
  await expect.poll(stored).toBe("Second tab, continued.");
});

test("an unsaved edit outlives Back, and is saved once the server or the sign-in is back", async ({ page, api }) => {
  await api.agents.create({ name: "desk" });
  const stored = async () => (await api.agents.get({ name: "desk" })).draft?.definition.steps[0]?.instructions;
  const warning = page.getByText("The draft of desk is not saved");
  await page.goto("/agents");
  await page.getByRole("link", { name: "desk" }).click();
  await page.route("**/draft", (route) => route.abort());
  await instructions(page).fill("Typed offline.");
  await page.goBack();
  await expect(warning).toBeVisible();
  await page.goForward();
  await expect(instructions(page)).toHaveValue("Typed offline.");
  await expect(warning).toBeHidden();
  await page.unroute("**/draft");
  await expect(saveStatus(page)).toHaveText("Saved", { timeout: 20_000 });
  expect(await stored()).toBe("Typed offline.");

  await page.context().clearCookies();
  await instructions(page).fill("Typed signed out.");
  const signIn = page.getByRole("dialog", { name: "Your sign-in has ended" });
  await signIn.getByLabel("Password").fill(ADMIN.password);
  await button(signIn, "Sign in").click();
  await expect.poll(stored).toBe("Typed signed out.");
});

test("a deleted model is named wherever it gets in the way, until another is chosen", async ({ page, api }) => {
  await apply(
    api,
    { kind: "Model", name: "old", provider: "openai", model: "m" },
    { kind: "Agent", name: "desk", steps: [{ name: "answer", model: "old" }] },
  );
  await api.models.delete({ name: "old" });
  const cause = 'The model "old" does not exist';
  const dialog = page.getByRole("dialog");
  await page.goto("/agents/desk");
  await expect(page.getByRole("region", { name: "Skill states" })).toContainText(cause);
  await button(page, "Preview").click();
  await expect(dialog).toContainText(cause);
  await expect(button(dialog, "Retry")).toBeHidden();
  await button(dialog, "Close").click();

  await page.getByRole("textbox", { name: "Message" }).fill("Hello");
  await button(page, "Send").click();
  await expect(page.getByText("The message was not sent")).toBeVisible();
  await button(page, "Model").click();
  await page.getByRole("option", { name: "rehearsal" }).click();
  await expect(page.getByText("The message was not sent")).toBeHidden();
});
