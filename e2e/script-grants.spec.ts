import { readFile } from "node:fs/promises";
import { apply, publish, skillText } from "./support/api-helpers";
import { startCrmServer } from "./support/crm-server";
import { CRM_TOKEN, crmConfig } from "./support/helpdesk-scenario";
import { button } from "./support/studio-steps";
import { expect, test } from "./support/studio-test";

const ECHO = `import sys, time
if "wait" in sys.argv: time.sleep(600)
print(sys.argv[1:], sys.stdin.read())
print("careful", file=sys.stderr)
open("out.txt", "w").write("written")
`;

const report = (body = "One") => ({ "SKILL.md": skillText("report", { body }), "scripts/echo.py": ECHO });

test("a draft's script runs as it is on screen, stops, and obeys the limits in Settings", async ({ page, api }) => {
  await publish(api, "shop", report());
  const { id } = await api.drafts.open({ ref: "shop/report" });
  await page.goto(`/drafts/${id}?file=scripts/echo.py`);
  await button(page, "Run script").click();
  const pane = page.getByRole("region", { name: "Run a script" });
  const result = pane.getByRole("region", { name: "Result" });
  await button(pane, "Add argument").click();
  await pane.getByRole("textbox", { name: "Argument 1" }).fill(`python3 scripts/echo.py "a b" '$HOME'`);
  await button(pane, "Split").click();
  await pane.getByLabel("Standard input").fill("piped");
  await page.locator(".monaco-editor .view-lines").click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.insertText("sys.exit(3)");
  await button(pane, "Run").click();
  await expect(result).toContainText("['a b', '$HOME'] piped", { timeout: 30_000 });
  await expect(result).toContainText("Exit code 3");
  await expect(result).toContainText("careful");
  const [download] = await Promise.all([page.waitForEvent("download"), result.getByRole("link").click()]);
  expect([download.suggestedFilename(), await readFile(await download.path(), "utf8")]).toEqual(["out.txt", "written"]);

  await pane.getByRole("textbox", { name: "Argument 1" }).fill("wait");
  await button(pane, "Run").click();
  await button(pane, "Stop").click();
  await expect(pane).toContainText("Stopped");

  const settings = await page.context().newPage();
  await settings.goto("/settings");
  const section = settings.getByRole("region", { name: "Scripts", exact: true });
  await expect(section).toContainText("JavaScript");
  await section.getByLabel("Time (seconds)").fill("601");
  await expect(section.getByRole("alert")).toHaveText("Use a whole number from 1 to 600");
  await section.getByLabel("Time (seconds)").fill("1");
  await section.getByLabel("Python environment").fill("venv");
  await button(section, "Save script settings").click();
  await expect(section.getByRole("alert")).toContainText("full path");
  await section.getByLabel("Python environment").clear();
  await button(section, "Save script settings").click();
  await expect(settings.getByText("Script settings saved")).toBeVisible();
  await settings.close();
  await button(pane, "Run").click();
  await expect(result).toContainText(/1 second/, { timeout: 30_000 });
});

test.describe("on the portable back end", () => {
  test.use({ settings: { SKILLYARD_SANDBOX: "portable" } });

  test("grants are given to one version, offered again to the next, and revoked in Settings", async ({ page, api }) => {
    const crm = await startCrmServer({ token: CRM_TOKEN });
    await apply(api, { kind: "Integration", name: "crm", type: "openapi", document: crm.document }, crmConfig(crm.url));
    await crm.close();
    await publish(api, "shop", report());
    const dialog = page.getByRole("dialog");
    const grants = page.getByRole("list", { name: "Grants", exact: true }).getByRole("listitem");
    await page.goto("/skills/shop/report");
    await page.getByRole("tab", { name: "Scripts" }).click();
    await expect(page.getByText("Its scripts reach no host and get no secret.")).toBeVisible();
    await expect(page.getByText("Grants have no effect on this server")).toBeVisible();

    await button(page, "Allow a host").click();
    await dialog.getByLabel("Host").fill("https://localhost/orders");
    await button(dialog, "Allow").click();
    await expect(dialog.getByRole("alert")).toContainText("Write a host or host:port");
    await dialog.getByLabel("Host").fill("LocalHost");
    await button(dialog, "Allow").click();
    await button(page, "Bind a secret").click();
    await expect(dialog).toContainText("Whoever can run this version gets this secret working for them");
    await dialog.getByLabel("Config").selectOption("crm/prod");
    await dialog.getByLabel("Variable").fill("LD_PRELOAD");
    await expect(dialog.getByRole("alert")).toContainText("changes how programs start");
    await dialog.getByLabel("Variable").fill("CRM_TOKEN");
    await button(dialog, "Bind secret").click();
    await expect(grants).toContainText(["localhost on ports 80 and 443", "CRM_TOKEN holds the secret of crm/prod"]);

    await publish(api, "shop", report("Two"));
    await page.goto("/skills/shop/report");
    await expect(page.getByText("Version 1 was granted localhost and CRM_TOKEN.")).toBeVisible();
    await button(page, "Review grants").click();
    await page.getByRole("link", { name: "see what changed" }).click();
    await expect(page.getByRole("region", { name: "Compare" })).toContainText("Two");
    await page.goBack();
    await button(page, "Grant again").last().click();
    await button(dialog, "Bind secret").click();
    await expect(grants).toContainText(["CRM_TOKEN"]);

    await page.goto("/settings");
    await expect(page.getByRole("region", { name: "Scripts", exact: true })).toContainText("Portable");
    await expect(grants).toHaveCount(3);
    await button(grants.filter({ hasText: "shop/report@2" }), "Revoke").click();
    await button(page.getByRole("alertdialog"), "Revoke").click();
    await expect(grants).toContainText(["shop/report@1", "shop/report@1"]);
    expect((await api.scripts.ofSkill({ ref: "shop/report@2" })).grants).toEqual([]);
  });
});
