import { attachToNewAgent, button, conversation, lastCall, openPreview, send } from "./support/studio-steps";
import { expect, test } from "./support/studio-test";
import { ADMIN } from "./support/test-environment";

test.use({ unattended: false });

async function setUp(page, studio, { sample }) {
  await expect.poll(studio.output).toContain("/setup?token=");
  const link = /http\S+\/setup\?token=\S+/.exec(studio.output())[0];
  await page.goto(link);
  await expect(button(page, "Create the admin")).toBeEnabled();
  await page.getByLabel("Name").fill("Admin");
  await page.getByLabel("Email").fill(ADMIN.email);
  await page.getByLabel("Password").fill(ADMIN.password);
  await page.getByRole("checkbox", { name: "Add the sample workspace" }).setChecked(sample);
  await button(page, "Create the admin").click();
  return link;
}

test("the main job on a fresh machine, with Rehearsal and no API key", async ({ page, studio }) => {
  const dialog = page.getByRole("dialog");
  await setUp(page, studio, { sample: true });

  await test.step("the sample opens on a red card, whose credential is fixed in place", async () => {
    const card = page.getByRole("group", { name: "sample/refunds" });
    await expect(card.getByRole("alert")).toContainText("Credential missing");
    await button(card, "Add credential").click();
    await button(dialog, "Use the sample token").click();
    await expect(dialog.getByRole("textbox", { name: "Token" })).not.toHaveValue("");
    await button(dialog, "Save and test").click();
    await expect(card).toContainText("Ready");
  });

  await test.step("a skill from the catalog is red until its tools are bound", async () => {
    const card = await attachToNewAgent(page, { search: "money back", skill: "sample/refunds", agent: "desk" });
    await expect(card.getByRole("alert")).toContainText("No config chosen");
    await card.getByRole("button", { name: "Use sample" }).click();
    await expect(card).toContainText("Ready");
  });

  await test.step("the preview has the body and the tools only after activation", async () => {
    const { before, after } = await openPreview(page);
    await expect(before).toContainText("Decides whether an order can be refunded");
    await expect(before).not.toContainText(/lookup_order|escalation-policy/);
    await expect(after).toContainText(/helpdesk__lookup_order.*escalation-policy/s);
    await button(dialog, "Close").click();
  });

  await test.step("a conversation activates the skill and calls its tool", async () => {
    await send(page, "A customer wants a refund for order A-1042.");
    await expect(conversation(page)).toContainText("Activated refunds v1 by the model");
    await expect(conversation(page)).toContainText(/not a language model/i);
    await button(page.getByRole("group", { name: "Tools now available" }), "helpdesk.lookup_order").click();
    await dialog.getByRole("textbox", { name: "orderId" }).fill("A-1042");
    await button(dialog, "Call tool").click();
    await expect(lastCall(page, "helpdesk.lookup_order")).toContainText(/Done.*delivered/s);

    await page.getByRole("link", { name: "Open with trace" }).click();
    await expect(page.getByRole("region", { name: "Trace", exact: true })).toContainText("helpdesk.lookup_order");
    await expect(
      page.getByRole("region", { name: "Skill states" }).getByRole("listitem", { name: "refunds" }),
    ).toContainText("Active");
  });
});

test("set-up works once, and signing in leads back to the page that was asked for", async ({
  page,
  studio,
  context,
}) => {
  await page.goto("/");
  await expect(page.getByRole("heading", { name: "Skillyard is not set up yet" })).toBeVisible();
  const link = await setUp(page, studio, { sample: false });
  await expect(page.getByText("No skills yet")).toBeVisible();

  await button(page, "Account").click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
  await page.goto(link);
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();

  const signIn = async (password) => {
    await expect(button(page, "Sign in")).toBeEnabled();
    await page.getByLabel("Password").fill(password);
    await button(page, "Sign in").click();
  };
  await page.goto("/models");
  await expect(button(page, "Sign in")).toBeEnabled();
  await page.getByLabel("Email").fill(ADMIN.email);
  await signIn("not the password");
  await expect(page.getByText("The email address or the password is wrong.")).toBeVisible();
  await signIn(ADMIN.password);
  await expect(page.getByRole("heading", { name: "Models", exact: true })).toBeVisible();

  await context.clearCookies();
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange", { bubbles: true })));
  await expect(page.getByRole("dialog", { name: "Your sign-in has ended" })).toBeVisible();
  await signIn(ADMIN.password);
  await expect(page.getByRole("dialog")).toBeHidden();
});
