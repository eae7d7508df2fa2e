import { startScriptedOpenAI } from "./support/scripted-openai";
import { expect, test } from "./support/studio-test";

const KEY = "model-key-7c1e5b";

test("a model is added, shows its provider's error, is corrected, tested and deleted", async ({ page, api }) => {
  let overloaded = false;
  const server = await startScriptedOpenAI(({ model }) => {
    if (overloaded) return { status: 429, error: `The quota of ${KEY} is used up.` };
    return model === "small" ? { text: "ready" } : { status: 404, error: `There is no model ${model}.` };
  });
  const dialog = page.getByRole("dialog");
  const address = dialog.getByLabel("Address");
  const key = dialog.getByLabel("API key");
  const save = dialog.getByRole("button", { name: "Save and test" });

  await page.goto("/models");
  await expect(page.getByText("No language model yet")).toBeVisible();
  await expect(page.getByRole("listitem", { name: "rehearsal" })).toContainText("Not a language model");
  await page.getByRole("button", { name: "Add model" }).click();

  await test.step("a preset fills in its address, and drops a key typed for another provider", async () => {
    await key.fill("for-another-provider");
    await dialog.getByLabel("Provider").selectOption("Ollama");
    await expect(address).toHaveValue("http://127.0.0.1:11434/v1");
    await expect(key).toHaveValue("");
    await expect(dialog.getByLabel("Context window")).toHaveAttribute("placeholder", "4,096");
    await dialog.getByLabel("Provider").selectOption("Anthropic");
    await expect(address).toHaveAttribute("placeholder", "https://api.anthropic.com/v1");
    await dialog.getByLabel("Provider").selectOption("OpenAI-compatible");
  });

  await address.fill(server.url);
  await dialog.getByLabel("Name").fill("local");
  await dialog.getByLabel("Model ID").fill("smal");
  await key.fill(KEY);
  await save.click();
  await expect(dialog.getByRole("alert")).toContainText("answered 404: There is no model smal.");
  await dialog.getByLabel("Model ID").fill("small");
  await save.click();
  await expect(page.getByText("local is ready")).toBeVisible();

  const row = page.getByRole("listitem", { name: "local" });
  await expect(row).toContainText("128,000 tokens (assumed)");
  await row.getByRole("button", { name: "Edit" }).click();
  await expect(key).toHaveValue("");
  await test.step("the context window and prices are checked, saved and shown", async () => {
    await dialog.getByLabel("Context window").fill("32k");
    await dialog.getByLabel("Input price").fill("0.25");
    await save.click();
    await expect(dialog.getByRole("alert")).toHaveText([/whole number of tokens/, "Enter this price too"]);
    await dialog.getByLabel("Context window").fill("32,768");
    await dialog.getByLabel("Output price").fill("2");
    await dialog.getByLabel("Cache read price").fill("0");
    await save.click();
    await expect(row).toContainText("32,768 tokens");
    await expect(row).toContainText("$0.25 input, $2 output, $0 cache read");
    await row.getByRole("button", { name: "Edit" }).click();
    await expect(dialog.getByLabel("Cache read price")).toHaveValue("0");
  });
  await save.click();
  await row.getByRole("button", { name: "Test" }).click();
  await expect(row).toContainText("small answered.");
  expect(server.headers.at(-1)?.authorization).toBe(`Bearer ${KEY}`);
  overloaded = true;
  await row.getByRole("button", { name: "Test" }).click();
  await expect(row).toContainText(/Test failed.*answered 429: The quota of .+ is used up/);
  expect(await page.content()).not.toContain(KEY);
  expect(JSON.stringify(await api.models.list())).not.toContain(KEY);
  await server.close();

  await api.agents.create({ name: "writer" });
  await page.reload();
  await row.getByRole("button", { name: "Delete" }).click();
  await expect(page.getByRole("alertdialog").getByRole("link", { name: "writer" })).toBeVisible();
  await page.getByRole("button", { name: "Delete model" }).click();
  await expect(page.getByText("No language model yet")).toBeVisible();
});

test("a list that cannot be loaded says so, and can be tried again", async ({ page }) => {
  await page.route("**/api/v1/models*", (route) => route.abort());
  await page.goto("/models");
  await expect(page.getByText("This could not be loaded")).toBeVisible();
  await page.unrouteAll();
  await page.getByRole("button", { name: "Retry" }).click();
  await expect(page.getByRole("listitem", { name: "rehearsal" })).toBeVisible();
});
