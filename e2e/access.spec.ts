import type { Browser, Page } from "@playwright/test";
import { apply, publish, skillText } from "./support/api-helpers";
import { addPerson } from "./support/people";
import { release } from "./support/studio-steps";
import { expect, signIn, test } from "./support/studio-test";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

async function pageOf(browser: Browser, baseURL: string, person: Awaited<ReturnType<typeof addPerson>>) {
  const page = await (await browser.newContext({ baseURL })).newPage();
  await signIn(page, person);
  return page;
}

async function shareWith(page: Page, name: string) {
  await button(page, "Share").click();
  await page.getByRole("option", { name }).click();
  return page.getByRole("combobox", { name: `Role of ${name}` });
}

async function ask(page: Page, message: string) {
  await page.goto("/chat");
  await page.getByRole("textbox", { name: "Message" }).fill(message);
  await page.keyboard.press("Enter");
  return page.getByRole("log", { name: "Conversation" });
}

const REFUNDS = {
  "refunds/SKILL.md": skillText("refunds", { description: "Decides on refunds. Use when a customer wants a refund." }),
};

test("an admin grants a team, a builder releases, an end user chats, and the grant is removed", async ({
  page: admin,
  api,
  browser,
  studio,
}) => {
  await publish(api, "shop", REFUNDS);
  const builder = await pageOf(
    browser,
    studio.url,
    await addPerson(api, "builder@example.com", { name: "Shop Builder", teams: ["care"] }),
  );
  const endUser = await pageOf(browser, studio.url, await addPerson(api, "desk@example.com", { name: "Front Desk" }));

  await test.step("the admin shares the repository with the team", async () => {
    await admin.goto("/skills?repository=shop");
    await button(admin, "Repository actions").click();
    await admin.getByRole("menuitem", { name: "Access" }).click();
    await expect(admin.getByRole("row", { name: /Workspace admins/ })).toContainText("From the workspace");
    await expect(await shareWith(admin, "care")).toHaveValue("builder");
    await expect(admin.getByRole("row", { name: /Team of 1 person/ })).toContainText("YesYesNoNo");
  });

  await test.step("the builder attaches the skill, releases and shares", async () => {
    await builder.goto("/agents");
    await button(builder, "New agent").click();
    await builder.getByRole("dialog").getByRole("textbox").fill("returns");
    await button(builder, "Create agent").click();
    await button(builder, "Attach skill").click();
    await builder.getByRole("option", { name: "shop/refunds" }).click();
    await expect(builder.getByRole("group", { name: "shop/refunds" })).toContainText("Ready");
    await release(builder);
    await expect(builder.getByText("Release 1 live")).toBeVisible();
    await builder.getByRole("link", { name: "Access", exact: true }).click();
    await expect(builder.getByText("A model may repeat its instructions")).toBeVisible();
    await expect(await shareWith(builder, "Front Desk")).toHaveValue("runner");
    await builder.getByRole("link", { name: "returns" }).click();
    await expect(builder.getByRole("group", { name: "shop/refunds" })).toContainText("Ready");
  });

  await expect(await ask(endUser, "A customer wants a refund")).toContainText("Activated refunds");
  expect((await endUser.request.get("/api/v1/skills")).ok()).toBe(true);
  expect(await (await endUser.request.get("/api/v1/skills")).text()).not.toContain("refunds");

  await test.step("the admin sees the impact, then removes the grant", async () => {
    await button(admin, "Remove care").click();
    const dialog = admin.getByRole("alertdialog");
    await expect(dialog).toContainText("Shop Builder loses the right to read and use it.");
    await expect(dialog).toContainText("returns: Its draft can no longer use this. Its release keeps running");
    await dialog.getByRole("button", { name: "Remove" }).click();
    await expect(admin.getByRole("row", { name: /Team of 1 person/ })).toBeHidden();
    await expect(dialog).toBeHidden();
  });

  await test.step("the builder's next request is refused, and the release runs on, flagged", async () => {
    await builder.getByRole("textbox", { name: "Instructions" }).fill("Be brief.");
    await expect(builder.getByText("Your latest changes are not saved")).toBeVisible();
    await expect(builder.getByText("To save this draft, you need access")).toBeVisible();
    await expect(button(builder, "Request access").first()).toBeVisible();
    await expect(builder.getByText("Shop Builder may no longer use the repository shop.")).toBeVisible();
    await expect(await ask(endUser, "Another customer wants a refund")).toContainText("Activated refunds");
    await admin.goto("/agents");
    await expect(admin.getByRole("row", { name: /returns/ })).toContainText("Author lost access");
  });
  await Promise.all([builder, endUser].map((page) => page.context().close()));
});

test("check access, view as, and a request from a card through to the grant", async ({
  page: admin,
  api,
  browser,
  studio,
}) => {
  await publish(api, "shop", REFUNDS);
  const person = await addPerson(api, "builder@example.com", { name: "Shop Builder", teams: ["care"] });
  const builder = await pageOf(browser, studio.url, person);
  const id = (await api.repositories.list()).items[0].id;
  const team = { kind: "repository", id, to: "team:care" } as const;
  const check = admin.getByRole("region", { name: "Check access" });

  await test.step("check access says why not, then why", async () => {
    await builder.goto(`/access/repository/${id}`);
    await expect(builder.getByText("No such repository")).toBeVisible();
    await admin.goto(`/access/repository/${id}`);
    await check.getByLabel("Person").click();
    await admin.getByRole("option", { name: "Shop Builder" }).click();
    await expect(check).toContainText("Shop Builder cannot see this repository: nothing is granted to them");
    await shareWith(admin, "care");
    await expect(check).toContainText("Shop Builder can read and use this repository, but cannot edit and publish");
    await expect(check.getByRole("listitem").first()).toContainText("Builder, through the team care");
  });

  await test.step("view as is read-only and audited", async () => {
    await button(admin, "View as").click();
    await expect(admin.getByRole("region", { name: "Viewing as" })).toContainText("Shop Builder");
    await admin.goto("/agents");
    await button(admin, "New agent").click();
    await admin.getByRole("dialog").getByRole("textbox").fill("theirs");
    await button(admin, "Create agent").click();
    await expect(admin.getByRole("dialog")).toContainText("which changes nothing");
    await admin.keyboard.press("Escape");
    await button(admin, "Stop viewing").click();
    await expect(check).toContainText("Shop Builder can read and use");
    const views = (await api.audit.list({})).items.filter(({ action }) => action.startsWith("user.view_"));
    expect(views).toMatchObject([
      { action: "user.view_stopped", actor: "user:admin@example.com" },
      { action: "user.view_started", actor: "user:admin@example.com" },
    ]);
  });

  await test.step("a card names who can help, and the request is granted from the inbox", async () => {
    const steps = [{ name: "answer", model: "rehearsal", skills: [{ ref: "shop/refunds" }] }];
    await apply(api, { kind: "Agent", name: "returns", steps, grants: [{ to: team.to, role: "editor" }] });
    await builder.goto("/agents/returns");
    await builder.getByRole("textbox", { name: "Instructions" }).fill("Be brief.");
    await expect.poll(async () => (await api.access.impact(team)).agents).toHaveLength(1);
    await expect(builder.getByRole("status", { name: "Draft" })).toContainText("Saved");
    await admin.getByRole("combobox", { name: "Role of care" }).selectOption("viewer");
    await expect(admin.getByRole("alertdialog")).toContainText("Shop Builder loses the right to use it.");
    await button(admin, "Lower role").click();
    await expect(admin.getByRole("combobox", { name: "Role of care" })).toHaveValue("viewer");

    await builder.reload();
    const card = builder.getByRole("group", { name: "shop/refunds" });
    await expect(card).toContainText(`The repository shop is managed by ${(await api.people.me()).name}.`);
    await card.getByRole("button", { name: "Request access" }).click();
    await builder.getByRole("dialog").getByLabel("Message").fill("For the returns agent");
    await button(builder, "Send request").click();
    await expect(card).toContainText("Access requested");

    await admin.goto("/inbox");
    const requests = admin.getByRole("region", { name: "Access requests" });
    await expect(requests).toContainText("Shop Builder asked for the builder role on the repository shop");
    await expect(requests).toContainText("For the returns agent");
    await button(admin, "Grant").click();
    await expect(requests).toContainText("Nobody is waiting");
    await builder.reload();
    await expect(card).toContainText("Ready");
  });
  await builder.context().close();
});

test("an edit made while viewing as someone is never saved", async ({ page, api, studio }) => {
  await publish(api, "shop", REFUNDS);
  const person = await addPerson(api, "publisher@example.com");
  await apply(api, { kind: "Repository", name: "shop", grants: [{ to: `user:${person.email}`, role: "publisher" }] });
  const draft = await api.drafts.open({ ref: "shop/refunds" });
  await page.request.post("/api/v1/view-as", { data: { userId: person.id }, headers: { origin: studio.url } });

  const description = page.getByRole("textbox", { name: "Description" });
  await page.goto(`/drafts/${draft.id}`);
  await description.fill("Typed while viewing.");
  await expect(page.getByText("Nothing is saved while you view the studio as someone else.")).toBeVisible();
  await button(page, "Stop viewing").click();
  await expect(page.getByRole("region", { name: "Viewing as" })).toBeHidden();
  await page.goto(`/drafts/${draft.id}`);
  await expect(description).toHaveValue(/^Decides on refunds/);
  expect(await api.drafts.get(draft)).toMatchObject({ changed: false });
});
