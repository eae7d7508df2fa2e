import { apply, publish, skillText } from "./support/api-helpers";
import { startCrmServer } from "./support/crm-server";
import { arrangeHelpdesk, CRM_TOKEN, helpdeskAgent } from "./support/helpdesk-scenario";
import { release } from "./support/studio-steps";
import { expect, test } from "./support/studio-test";

test("a whole repository is attached, mended on its one card, and released", async ({ page, api }) => {
  const crm = await startCrmServer({ token: CRM_TOKEN });
  await arrangeHelpdesk(api, crm, crm);
  const names = Array.from({ length: 30 }, (_, index) => `topic-${index}`);
  await publish(api, "support", Object.fromEntries(names.map((name) => [`${name}/SKILL.md`, skillText(name)])));
  await api.skills.block({ ref: "support/topic-7@1", reason: "Wrong" });
  await apply(api, helpdeskAgent({}, { model: "rehearsal", skills: [], catalogBudget: 200 }));

  await page.goto("/agents/helpdesk");
  await page.getByRole("button", { name: "Whole repository" }).click();
  await page.getByRole("option", { name: "support" }).click();
  const card = page.getByRole("group", { name: "support/*" });
  await expect(card).toContainText(/2 withheld.*31 skills/);
  await card.getByRole("button", { name: "Leave out topic-7" }).click();
  await card.getByRole("button", { name: "Use prod" }).click();
  await expect(card).toContainText(/Ready.*30 skills/);
  await expect(page.getByText("The catalog is past its budget")).toBeVisible();
  await release(page);
  await expect(page.getByText("Release 1 live")).toBeVisible();
  await crm.close();
});
