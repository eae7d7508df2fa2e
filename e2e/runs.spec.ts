import { join } from "node:path";
import { createClient } from "@libsql/client";
import { apply, collect } from "./support/api-helpers";
import { startCrmServer } from "./support/crm-server";
import { arrangeHelpdesk, CRM_TOKEN, helpdeskAgent, REFUNDS_BODY } from "./support/helpdesk-scenario";
import { addPerson } from "./support/people";
import { startScriptedOpenAI } from "./support/scripted-openai";
import { button, conversation, lastCall } from "./support/studio-steps";
import { expect, signIn, test } from "./support/studio-test";

const lookup = { toolCalls: [{ name: "crm__lookup_order", input: { id: "A-1042" } }] };

test("runs are filtered, opened, answered, shared and thinned out", async ({ page, api, browser, studio }) => {
  const replies = [
    { status: 400, error: "No such model" },
    { text: "An earlier answer." },
    lookup,
    { text: "It was delivered.", hang: true },
  ];
  const crm = await startCrmServer({ token: CRM_TOKEN });
  const model = await startScriptedOpenAI((_, index) => replies[index] ?? { text: "Done." });
  const chat = (message, input = {}) => collect(api.runs.start({ name: "helpdesk", message, ...input }));
  const table = page.getByRole("table", { name: "Runs" });
  const filter = async (chip, option) => {
    await button(page, chip).click();
    await page.getByRole("option", { name: option }).click();
  };

  await page.goto("/runs");
  await expect(page.getByText("No runs yet")).toBeVisible();
  await arrangeHelpdesk(api, crm, model);
  const runner = await addPerson(api, "runner@example.com");
  const grants = [{ to: `user:${runner.email}`, role: "runner" }];
  await apply(api, { ...helpdeskAgent({}, { approvals: { "crm.lookup_order": "ask" } }), grants });
  await api.agents.release({ name: "helpdesk" });
  await chat("This one fails", { draft: true });
  const [{ conversationId }] = await chat("A private question");
  const [{ runId: id }] = await chat("/refunds Where is my order?", { conversationId });

  await test.step("filters live in the URL", async () => {
    await page.reload();
    await expect(table.getByRole("link")).toHaveCount(3);
    await filter("Status", "Failed");
    await expect(table.getByRole("link")).toHaveText(["This one fails"]);
    await filter("Agent", "helpdesk");
    await filter("Release", "Release 1");
    await button(page, "Clear filters").click();
    await filter("Skill", "support/refunds");
    await filter("Version", "v1");
    await expect(page).toHaveURL(/skill=support.*refunds&version=1/);
    await page.reload();
    await expect(table.getByRole("row").last()).toContainText(/Activated refunds v1.*Release 1.*Waiting/);
    await table.getByRole("link").click();
    await expect(page).toHaveURL(`/runs/${id}`);
  });

  const other = await (await browser.newContext({ baseURL: studio.url })).newPage();
  const share = async () => {
    await button(page, "Share this run").click();
    const dialog = page.getByRole("dialog");
    await expect(dialog).toContainText(`${studio.url}/runs/${id}`);
    await Promise.all([page.waitForResponse(/sharing/), dialog.getByRole("switch").click()]);
    await button(dialog, "Close").click();
  };

  await test.step("a shared link shows one run, live", async () => {
    await signIn(other, runner);
    await other.goto(`/runs/${id}`);
    await expect(other.getByText("Run not found")).toBeVisible();
    await share();
    await other.reload();
    await expect(conversation(other)).toContainText("to approve a call");
    await button(lastCall(page, "crm.lookup_order"), "Approve").click();
    for (const each of [page, other]) await expect(conversation(each)).toContainText("It was delivered.");
    await api.runs.stop({ id });
    await expect(conversation(other)).toContainText("Stopped");
    await expect(other.getByRole("main")).not.toContainText(/private|earlier|lookup_order|Model call|Open conv/);
    await page
      .getByRole("button", { name: /^Model call/ })
      .first()
      .click();
    await expect(page.getByRole("region", { name: "Trace details" })).toContainText(REFUNDS_BODY);
    await share();
    await other.reload();
    await expect(other.getByText("Run not found")).toBeVisible();
  });

  await test.step("retention counts first, and leaves the chat", async () => {
    const database = createClient({ url: `file:${join(studio.dataDir, "skillyard.db")}`, timeout: 5000 });
    const then = "2020-01-01T00:00:00.000+00:00";
    await database.execute("UPDATE Run SET createdAt = ?, finishedAt = ? WHERE id = ?", [then, then, id]);
    database.close();
    await page.getByRole("link", { name: "Settings" }).click();
    await page.getByRole("radio", { name: "For a number of days" }).click();
    await page.getByLabel("Days", { exact: true }).fill("0");
    await expect(page.getByText("Use a whole number of days")).toBeVisible();
    await page.getByLabel("Days", { exact: true }).fill("30");
    await button(page, "Save").click();
    await expect(page.getByRole("alertdialog")).toContainText("trace detail of 1 run now");
    await button(page, "Save retention").click();
    await expect.poll(async () => (await api.runs.get({ id })).pruned).toBe(true);
    await page.goto(`/runs/${id}`);
    await expect(conversation(page)).toContainText(/Activated refunds v1.*It was delivered.*retention/is);
    await expect(page.getByRole("button", { name: /^Model call/ })).toHaveCount(0);
  });
  await Promise.all([other.context().close(), crm.close(), model.close()]);
});
