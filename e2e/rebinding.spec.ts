import { apply } from "./support/api-helpers";
import { startCrmServer } from "./support/crm-server";
import { arrangeHelpdesk, CRM_TOKEN, crmConfig, helpdeskAgent } from "./support/helpdesk-scenario";
import { expect, test } from "./support/studio-test";

test("every draft moves to another config at once, and the release stays", async ({ page, api }) => {
  const crm = await startCrmServer({ token: CRM_TOKEN });
  await arrangeHelpdesk(api, crm, { url: crm.url });
  const direct = helpdeskAgent({}, { tools: { "crm.refund": "prod" } });
  await apply(api, { ...crmConfig(crm.url), name: "next" }, { ...direct, name: "second" });
  await api.agents.release({ name: "helpdesk" });

  await page.goto("/integrations/crm");
  await page.getByRole("button", { name: "Move to another config" }).click();
  await page.getByRole("button", { name: "Move drafts" }).click();
  await expect(page.getByText("Moved 2 drafts to crm/next")).toBeVisible();
  const { configs } = await api.integrations.get({ name: "crm" });
  expect(Object.fromEntries(configs.map(({ name, usedBy }) => [name, usedBy]))).toEqual({
    prod: [{ agent: "helpdesk", draft: false, live: true }],
    next: ["helpdesk", "second"].map((agent) => ({ agent, draft: true, live: false })),
  });
  await crm.close();
});
