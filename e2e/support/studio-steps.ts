import { expect, type Locator, type Page } from "@playwright/test";

export const button = (within: Page | Locator, name: string) => within.getByRole("button", { name, exact: true });

export const conversation = (page: Page) => page.getByRole("log", { name: "Conversation" });

export const lastCall = (page: Page, tool: string) => page.getByRole("group", { name: `Tool call ${tool}` }).last();

export async function send(page: Page, message: string) {
  const box = page.getByRole("textbox", { name: "Message" });
  await expect(page.getByRole("button", { name: "Send" })).toBeVisible();
  await box.fill(message);
  await box.press("Enter");
  await expect(box).toHaveValue("");
}

/** From the catalog, by way of the skill's page, to its card in the editor of a new agent. */
export async function attachToNewAgent(page: Page, { search, skill, agent }: Record<string, string>) {
  await page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: "Skills" }).click();
  const table = page.getByRole("table", { name: "Skills" });
  await expect(table).toBeVisible();
  await page.getByRole("searchbox", { name: "Search skills" }).fill(search);
  await expect(page).toHaveURL(/q=/);
  await table.getByRole("link", { name: skill, exact: true }).click();
  await expect(page).toHaveURL(`/skills/${skill}`);
  await button(page, "Attach").click();

  const dialog = page.getByRole("dialog");
  await expect(dialog.getByLabel("Version")).toBeVisible();
  const existing = dialog.getByLabel("Agent", { exact: true });
  if (await existing.isVisible()) await existing.selectOption("New agent…");
  await dialog.getByLabel("Name of the new agent").fill(agent);
  await button(dialog, "Attach").click();
  return page.getByRole("group", { name: skill });
}

export async function release(page: Page, message = "") {
  await button(page, "Release").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Message").fill(message);
  await button(dialog, "Release").click();
  await expect(dialog).toBeHidden();
}

/** Opens the preview, and gives its two sides. */
export async function openPreview(page: Page) {
  await button(page, "Preview").click();
  const side = (name: string) => page.getByRole("dialog").getByRole("region", { name });
  return { before: side("Before activation"), after: side("After activation") };
}
