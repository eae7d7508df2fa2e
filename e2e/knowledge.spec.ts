import { apply, publish } from "./support/api-helpers";
import { leaveSkill } from "./support/handbook-scenario";
import { addPerson } from "./support/people";
import { pdfOf } from "./support/sample-pdf";
import { button } from "./support/studio-steps";
import { expect, signIn, test } from "./support/studio-test";

const file = (name, content) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });

test("a source is made, filled, searched, shared and deleted", async ({ page, api }) => {
  const uploads = page.getByRole("region", { name: "Uploads" });
  const upload = (name) => uploads.getByRole("listitem", { name });
  const passages = page.getByRole("list", { name: "Passages" }).getByRole("listitem");
  const tab = (name) => page.getByRole("tab", { name });

  await page.goto("/skills");
  await page.getByRole("link", { name: "Knowledge" }).click();
  await expect(page.getByText("No knowledge sources yet")).toBeVisible();
  await button(page, "New source").click();
  await page.getByLabel("Name").fill("staff handbook");
  await button(page, "Create").click();
  await expect(page.getByRole("dialog")).toContainText("with no spaces");
  await page.getByLabel("Name").fill("handbook");
  await page.getByLabel("Description").fill("Rules for staff");
  await button(page, "Create").click();
  await expect(page.getByText("No documents yet")).toBeVisible();

  await test.step("each file has its own result", async () => {
    await page
      .locator("input[type=file]")
      .setInputFiles([
        file("leave.md", "# Leave\n## Holidays\n25 days of <b>paid</b> leave."),
        file("scan.pdf", await pdfOf([""])),
        file("travel.pdf", await pdfOf(["", "Trains are paid in full."])),
        file("rates.csv", "City;Rate\nOslo;90"),
      ]);
    await expect(uploads.getByRole("status")).toHaveText("3 of 4 files uploaded, 1 refused", { timeout: 20_000 });
    await expect(upload("scan.pdf")).toContainText("If it is a scan");
    await expect(upload("travel.pdf")).toContainText("No text could be read on page 1.");
    await button(uploads, "Dismiss").click();

    const dataTransfer = await page.evaluateHandle(() => {
      const dropped = new DataTransfer();
      dropped.items.add(new File(["City,Rate\nOslo,95"], "rates.csv"));
      return dropped;
    });
    await page.getByText("Drop files or folders here").dispatchEvent("drop", { dataTransfer });
    await expect(upload("rates.csv")).toContainText("Replaced");
  });

  await test.step("a document shows its passages, downloads and is deleted", async () => {
    await button(page, "rates.csv").click();
    await expect(passages).toHaveText(["Row 2City: Oslo | Rate: 95"]);
    await page.keyboard.press("Escape");
    const download = page.waitForEvent("download");
    await page.getByRole("link", { name: "Download rates.csv" }).click();
    expect((await download).suggestedFilename()).toBe("rates.csv");
    await button(page, "Delete rates.csv").click();
    await button(page, "Delete document").click();
    await expect(tab("Documents")).toHaveText("Documents2");
  });

  await tab("Search").click();
  await page.getByRole("searchbox").fill("paid holidays");
  await expect(passages).toHaveText([/leave.mdLeave › Holidays25 days of <b>paid/, /travel.pdfPage 2Trains/]);
  await page.getByRole("searchbox").fill("Oslo");
  await expect(page.getByText("No passage matches")).toBeVisible();
  await tab("Activity").click();
  await expect(page.getByText("replaced rates.csv in this knowledge source.")).toBeVisible();

  await test.step("a user reads it and changes nothing", async () => {
    const { id } = await api.knowledge.get({ name: "handbook" });
    await signIn(page, await addPerson(api, "ada@example.com"));
    await page.goto("/knowledge/handbook");
    await expect(page.getByText("No such knowledge source")).toBeVisible();
    await api.access.grant({ kind: "knowledge", id, to: "everyone" });
    await page.reload();
    await expect(button(page, "leave.md")).toBeVisible();
    await expect(button(page, "Choose files")).toBeDisabled();
    await expect(tab("Activity")).toBeHidden();
    await page.getByRole("link", { name: "Access" }).click();
    await expect(page.getByText("You can use this knowledge source, but cannot")).toBeVisible();
  });

  await signIn(page);
  await publish(api, "people", leaveSkill());
  const skills = [{ ref: "people/leave", knowledge: { handbook: "handbook" } }];
  await apply(api, { kind: "Agent", name: "hr", steps: [{ name: "answer", model: "rehearsal", skills }] });
  await page.goto("/knowledge/handbook");
  await button(page, "Delete source").click();
  await expect(page.getByRole("alertdialog")).toContainText(/with its 2 documents.*hr \(draft\)/);
  await button(page.getByRole("alertdialog"), "Delete source").click();
  await expect(page.getByText("No knowledge sources yet")).toBeVisible();
});
