import { apply } from "./support/api-helpers";
import { agentWith, arrangeReview } from "./support/review-scenario";
import { expect, test } from "./support/studio-test";

test("gates are switched on, and say what is missing before the click", async ({ page, api }) => {
  await arrangeReview(api);
  await apply(api, agentWith("desk", "refunds"));
  await api.triggers.addCases({ ref: "refunds", cases: [{ query: "Money back", shouldTrigger: true }] });
  const { requestId } = await api.skills.promote({ ref: "refunds@2", label: "production" });
  const gate = page.getByRole("region", { name: "Test gate" });

  await page.goto(`/access/repository/${(await api.repositories.list()).items[0]?.id}`);
  await page.getByRole("tab", { name: "Review" }).click();
  await page.getByRole("switch", { name: "Protected labels need passing tests" }).click();
  await page.getByRole("button", { name: "Save policy" }).click();
  await expect(page.getByText("Saved the policy")).toBeVisible();

  await page.goto(`/inbox?request=${requestId}`);
  await expect(gate).toContainText("“production” cannot move to version 2 until its tests pass");

  await page.goto("/skills/support/refunds?tab=versions");
  await page.getByRole("button", { name: "Promote version 3" }).click();
  await expect(gate).toContainText("Its trigger tests have not been run.");
  await expect(page.getByRole("button", { name: "Request approval" })).toBeDisabled();
  await gate.getByRole("link", { name: "Open its tests" }).click();
  await expect(page).toHaveURL(/tab=tests&version=3/);
  await expect(page.getByRole("dialog")).toBeHidden();

  await page.goto("/agents/desk");
  await page.getByRole("button", { name: "Details" }).click();
  await page.getByRole("switch", { name: "Releases need passing tests" }).click();
  await expect(page.getByText("Releases now need passing tests")).toBeVisible();
  await page.getByRole("button", { name: "Release", exact: true }).click();
  const checks = page.getByRole("list", { name: "Checks" });
  await expect(checks).toContainText("the trigger tests of version 3 of support/refunds have not been run.");
  await checks.getByRole("link", { name: "Open its tests" }).click();
  await expect(page).toHaveURL(/tab=tests&version=3/);
});
