import { execFile, spawnSync } from "node:child_process";
import { promisify } from "node:util";
import { apply, publish, skillText } from "./support/api-helpers";
import { startScriptedOpenAI } from "./support/scripted-openai";
import { button, conversation, release, send } from "./support/studio-steps";
import { expect, test } from "./support/studio-test";
import { ADMIN } from "./support/test-environment";

test("two steps on two models are ordered, joined, released, compared and rolled back", async ({ page, api }) => {
  const server = await startScriptedOpenAI(({ model }) => ({ text: `Written by ${model}.` }));
  const model = (name) => ({ kind: "Model", name, provider: "openai-compatible", baseUrl: server.url, model: name });
  const faq = (body) => publish(api, "shop", { "faq/SKILL.md": skillText("faq", { body }) });
  await faq("First.");
  const steps = [
    { name: "reply", model: "small", skills: [{ ref: "shop/faq" }] },
    { name: "sort", model: "small", instructions: "Name the topic." },
  ];
  await apply(api, model("small"), model("large"), { kind: "Agent", name: "desk", steps });
  const dialog = page.getByRole("dialog");
  const list = page.getByRole("navigation", { name: "Steps" });
  const rows = list.getByRole("listitem");
  const instructions = page.getByRole("textbox", { name: "Instructions" });
  const completions = page.getByRole("listbox", { name: "Outputs of earlier steps" }).getByRole("option");
  await page.goto("/agents/desk?tab=releases");
  await expect(page.getByText("No releases yet")).toBeVisible();
  await page.getByRole("tab", { name: "Draft" }).click();

  await test.step("only earlier steps are completed, and a misspelt placeholder is corrected in place", async () => {
    await instructions.pressSequentially("{{");
    await expect(completions).toHaveCount(0);
    await rows.first().dragTo(rows.last());
    await expect(rows).toHaveText([/sort/, /reply/]);
    await button(page, "Model").click();
    await page.getByRole("option", { name: "large" }).click();
    await instructions.fill("Answer about {{step.sort.output}}");
    await expect(page.getByText("{{step.sort.output}} is not a placeholder.")).toBeVisible();
    await button(page, "Correct it").click();
    await expect(instructions).toHaveValue("Answer about {{steps.sort.output}}");
    await instructions.fill("Answer about ");
    await instructions.pressSequentially("{{so");
    await expect(completions).toHaveText(["{{steps.sort.output}}"]);
    await instructions.press("Enter");
    await instructions.pressSequentially(".");
    await expect(instructions).toHaveValue("Answer about {{steps.sort.output}}.");
  });

  await test.step("a move shows what it breaks before it is saved, and a rename breaks nothing", async () => {
    await page.route("**/draft", (route) => route.abort());
    await rows.last().getByRole("button").first().press("Alt+ArrowUp");
    await expect(list).toContainText("reply uses the output of sort, but runs first.");
    await expect(page.getByText("Move sort above reply.")).toBeVisible();
    await page.unroute("**/draft");
    await page.keyboard.press("Alt+ArrowDown");
    await expect(list.getByRole("img", { name: "has problems" })).toHaveCount(0);
    await button(page, "Actions for sort").click();
    await page.getByRole("menuitem", { name: "Rename" }).click();
    await dialog.getByLabel("Name").fill("triage");
    await button(dialog, "Rename").click();
    await rows.last().getByRole("button").first().click();
    await expect(instructions).toHaveValue("Answer about {{steps.triage.output}}.");
    await expect(button(page, "Run this step")).toBeVisible();
    await release(page, "Triage first");
  });

  await test.step("the dialog shows the diff, and refuses a version that it did not show", async () => {
    await instructions.fill("Answer about {{steps.triage.output}}.\nBe curt.");
    await button(page, "Model").click();
    await page.getByRole("option", { name: "small" }).click();
    await button(page, "Details").click();
    await page.getByLabel("Model calls").fill("0");
    await expect(page.getByText("Use a whole number from 1 to 1,000.")).toBeVisible();
    await page.getByLabel("Model calls").fill("8");
    await button(page, "Release").click();
    await expect(dialog.getByRole("img", { name: "Passed" })).toHaveCount(5);
    await expect(dialog).toContainText("Limits a run to 8 model calls instead of 50 model calls.");
    await expect(dialog).toContainText("Runs on the model small instead of the model large.");
    await expect(dialog.getByRole("row", { name: "Be curt." })).toContainText("+");
    await faq("Second.");
    await dialog.getByLabel("Message").fill("Cheaper");
    await button(dialog, "Release").click();
    await expect(dialog.getByRole("alert")).toContainText("has changed since you looked");
    await expect(dialog).toContainText("Uses the skill shop/faq at version 2 instead of version 1.");
    await button(dialog, "Release").click();
    await expect(page.getByText("Release 2 live")).toBeVisible();
  });

  const history = page.getByRole("region", { name: "History" }).getByRole("listitem");
  await test.step("roll back", async () => {
    await page.getByRole("tab", { name: "Releases" }).click();
    await expect(history).toHaveText([/Release 2Cheaper.*Live/, /Release 1Triage first/]);
    await history.last().click();
    await expect(page.getByRole("group", { name: "Step reply" })).toContainText("Runs on the model large.");
    await button(page, "Roll back to this release").click();
    await expect(dialog).toContainText("Runs on the model large instead of the model small.");
    await button(dialog, "Roll back").click();
    await expect(history).toHaveText([/Rolled back from 2 to 1/, /Release 2/, /Release 1.*Live/]);
    await expect(page.getByText("Draft differs")).toBeVisible();
  });

  await test.step("the request runs as pasted, whatever its message holds", async () => {
    const message = `It's "$HOME" \\ \`late\`!`;
    const section = page.getByRole("region", { name: "Call the live release" });
    await section.getByLabel("Message to send").fill(message);
    const env = { PATH: process.env.PATH, SKILLYARD_API_KEY: ADMIN.key };
    // The CLI is not on the PATH of a clone.
    const cli = 'skillyard() { node dist/cli.js "$@"; }';
    const hasCurl = !spawnSync("curl", ["--version"]).error;
    for (const form of hasCurl ? ["curl", "CLI"] : ["CLI"]) {
      await section.getByRole("radio", { name: form }).click();
      const command = await section.locator("pre").innerText();
      const { stdout } = await promisify(execFile)("sh", ["-c", `${cli}\n${command}`], { env });
      expect(stdout).toContain("Written by large.");
      expect(server.requests.at(-2)?.messages.at(-1)?.content).toBe(message);
    }
  });

  await test.step("restore", async () => {
    await button(page, "Restore into the draft").click();
    await button(page.getByRole("alertdialog"), "Restore").click();
    await expect(page.getByText("Draft differs")).toBeHidden();
    await rows.last().getByRole("button").first().click();
    await expect(instructions).toHaveValue("Answer about {{steps.triage.output}}.");
  });

  await test.step("the trace has each step with its model", async () => {
    await page.goto("/playground?agent=desk&version=live");
    await send(page, "Where is my order?");
    await expect(conversation(page)).toContainText("Written by large.");
    const run = page.getByRole("region", { name: "Run 1" });
    await expect(run).toContainText("Release 1");
    await expect(run.getByRole("button", { name: /^Step / })).toHaveText([/triage.*small/, /reply.*large/]);
    expect(JSON.stringify(server.requests.at(-1))).toContain("Written by small.");
  });
  await server.close();
});
