import { apply, publish, skillText } from "./support/api-helpers";
import { agentWith } from "./support/review-scenario";
import { expect, test } from "./support/studio-test";

const REFUNDS = "Issues refunds for orders. Use when a customer wants their money back.";
const RETURNS = "Handles returns and refunds for orders. Use when a customer wants to send goods back for money.";

test("a description that competes is flagged as it is typed, in the attach dialog and on its card", async ({
  page,
  api,
}) => {
  await publish(api, "support", {
    "refunds/SKILL.md": skillText("refunds", { description: REFUNDS }),
    "returns/SKILL.md": skillText("returns", { description: RETURNS }),
  });
  await api.triggers.addCases({
    ref: "refunds",
    cases: [{ query: "Can I send these goods back?", shouldTrigger: true }],
  });
  await apply(api, agentWith("desk", "refunds"));
  const warning = page.getByRole("note", { name: "Overlap" });

  await page.goto(`/drafts/${(await api.drafts.open({ ref: "returns" })).id}`);
  await expect(warning).toContainText("support/refunds also says");
  await expect(warning).toContainText("From support/refunds: “Can I send these goods back?”");
  await page.getByRole("textbox", { name: "Description" }).fill("Prints a prepaid label for a parcel.");
  await expect(warning).toBeHidden();

  await page.goto("/skills/support/returns");
  await page.getByRole("button", { name: "Attach" }).click();
  await expect(warning).toContainText("Would take 1 saved prompt");
  await page.getByRole("dialog").getByRole("button", { name: "Attach" }).click();
  const card = (name: string) => page.getByRole("group", { name: `support/${name}` });
  await expect(card("returns")).toContainText("Would take 1 saved prompt");
  await expect(card("refunds")).toContainText("Competes with 1 skill");
  await page.getByRole("button", { name: "Remove support/returns" }).click();
  await expect(warning).toHaveCount(0);
});
