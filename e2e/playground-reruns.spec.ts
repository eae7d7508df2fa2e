import { apply, publish, skillText } from "./support/api-helpers";
import { ACTIVATE, createShopAgent, expect, partsOf, REFUND, test } from "./support/playground-test";
import { startScriptedOpenAI } from "./support/scripted-openai";

const publishRefunds = (api, days) =>
  publish(api, "shop", {
    "refunds/SKILL.md": skillText("refunds", {
      body: `Refund within ${days} days.`,
      tools: "crm.lookup_order crm.refund",
    }),
  });

/** Activates the skill, then repeats its deadline, so that a reply tells which model read which version. */
async function withQuotingModels(api) {
  const server = await startScriptedOpenAI(({ model, messages }) => {
    const deadline = JSON.stringify(messages).match(/(?<=within\** )\d+ days/g);
    return deadline ? { text: `${model} says ${deadline.join(" and ")}.` } : ACTIVATE;
  });
  const models = ["small", "large"].map((name) => ({
    kind: "Model",
    name,
    provider: "openai-compatible",
    baseUrl: server.url,
    model: name,
  }));
  await apply(api, ...models);
  await createShopAgent(api, "small");
  await publishRefunds(api, 14);
  return server;
}

test("a message is edited, and rerun on another version and model, and after a change", async ({
  page,
  api,
  crm: _,
}) => {
  const { log, send, pick } = partsOf(page);
  const server = await withQuotingModels(api);
  const messages = log.getByRole("article", { name: "Message sent" });
  const replies = log.getByRole("article", { name: "Reply" });
  const conversations = page.getByRole("region", { name: "Conversations" }).getByRole("link");
  await page.goto("/playground?agent=shop");
  await send("First");
  await send("Second");
  await send("Third");
  await expect(replies).toHaveCount(3);

  await log.getByRole("button", { name: "Edit and rerun" }).nth(1).click();
  await log.getByRole("textbox").fill("Edited");
  await log.getByRole("textbox").press("Enter");
  await expect(messages).toHaveText(["First", "Edited"]);
  await expect(replies).toHaveText(["small says 14 days.", "small says 14 days."]);
  expect(JSON.stringify(server.requests.at(-1))).not.toMatch(/Second|Third/);
  await page.goBack();
  await expect(messages).toHaveText(["First", "Second", "Third"]);

  await log.getByRole("button", { name: "Rerun on another version or model" }).nth(1).click();
  await pick("Model", "large");
  await pick("Version of refunds", "v1");
  await page.getByRole("button", { name: "Rerun", exact: true }).click();
  await expect(replies).toHaveText(["small says 14 days.", "large says 30 days."]);
  await page.reload();
  await expect(page.getByRole("region", { name: "Variant" })).toContainText("Model largerefunds v1");
  await expect(conversations).toHaveText([/SecondModel largerefunds v1/, /EditedDraft/, /FirstDraft/]);

  const rerunLast = page.getByRole("button", { name: "Rerun last message" });
  await page.goto("/agents/shop");
  await send("How long?");
  await expect(replies).toHaveText(["small says 14 days."]);
  await expect(rerunLast).toBeHidden();
  await page.getByRole("textbox", { name: "Instructions" }).fill("We ship within 2 days.");
  await rerunLast.click();
  await expect(replies).toHaveText(["small says 2 days."]);
  await expect(rerunLast).toBeHidden();
  await server.close();
});

test("two versions or models answer side by side, also from a past message", async ({ page, api, crm: _ }) => {
  const { box, log, send, pick } = partsOf(page);
  const server = await withQuotingModels(api);
  const [a, b] = ["Side A", "Side B"].map((name) => page.getByRole("region", { name }));
  const repliesOf = (side) => side.getByRole("article", { name: "Reply" });
  await page.goto("/playground?agent=shop");
  await page.getByRole("link", { name: "Compare" }).click();
  await expect(a).toBeVisible();
  await box.fill("How long?");
  await box.press("Enter");
  await expect(page.getByText("Choose two models first.")).toBeVisible();
  await pick("Compare", "refunds");
  await pick("Version B", "v1");
  await send("How long?");
  await expect(a).toContainText(/Activated refunds v2.*small says 14 days\..*200 in.*20 out/s);
  await expect(b).toContainText(/Activated refunds v1.*small says 30 days\..*200 in.*20 out/s);

  await page.reload();
  await expect(repliesOf(b)).toHaveCount(1);
  await expect(repliesOf(a)).toHaveCount(1);
  await page.route("**/agents/shop/runs", (route) => route.abort(), { times: 1 });
  await send("Are you sure?");
  await page.getByRole("alert").getByRole("button", { name: "Try again" }).click();
  await expect(repliesOf(a)).toHaveText(["small says 14 days.", "small says 14 days."]);
  await expect(repliesOf(b)).toHaveText(["small says 30 days.", "small says 30 days."]);

  await b.getByRole("link", { name: "Trace" }).click();
  await log.getByRole("button", { name: "Compare from here" }).nth(1).click();
  await pick("Compare", "Models");
  await pick("Model A", "small");
  await pick("Model B", "large");
  await page.getByRole("button", { name: "Run both" }).click();
  await expect(repliesOf(a)).toHaveText(["small says 30 days.", "small says 30 days."]);
  await expect(repliesOf(b)).toHaveText(["small says 30 days.", "large says 30 days."]);
  await expect(b).toContainText("Model largerefunds v1");
  await server.close();
});

test("a canned result takes the place of a call, and is marked", async ({ page, context, api, crm, model }) => {
  const { log, trace, details, call, send, pick } = partsOf(page);
  await createShopAgent(api, "scripted");
  await page.goto("/playground?agent=shop");
  await page.getByRole("button", { name: "Canned results" }).click();
  await pick("Add a tool", "crm.refund");
  await page.getByRole("textbox", { name: "Result of crm.refund" }).fill("The card has expired.");
  await page.getByRole("button", { name: "Save" }).click();
  await page.reload();
  await expect(page.getByRole("button", { name: "1 canned result" })).toBeVisible();

  model.replies.push(ACTIVATE, REFUND, { text: "It failed." });
  await send("Refund A-1042");
  await expect(log).toContainText("It failed.");
  await expect(call("crm.refund")).toContainText("Canned");
  expect(model.requests.at(-1)?.messages.at(-1)?.content).toBe("The card has expired.");
  await trace.getByRole("button", { name: /crm\.refund.*Canned/ }).click();
  await expect(details).toContainText(/the tool was not called.*The card has expired\./s);

  const tab = await context.newPage();
  await tab.goto(page.url());
  await tab.getByRole("button", { name: "1 canned result" }).click();
  await tab.getByRole("button", { name: "Remove crm.refund" }).click();
  await tab.getByRole("button", { name: "Save" }).click();
  model.replies.push(REFUND);
  await partsOf(tab).send("Now for real");
  await expect(partsOf(tab).call("crm.refund")).toContainText("Needs approval");
  expect(crm.requests.filter(({ path }) => path === "/refunds")).toEqual([]);
});
