import { apply, publish, skillText } from "./support/api-helpers";
import { ACTIVATE, createShopAgent, expect, partsOf, REFUND, test } from "./support/playground-test";

test("streams, survives a reload, stops, fails with a cause, and keeps its conversations", async ({
  page,
  api,
  model,
}) => {
  const { box, log, trace, send } = partsOf(page);
  await page.goto("/playground");
  await expect(page.getByRole("heading", { name: "No agents to try yet" })).toBeVisible();
  await page.goto("/playground?agent=nobody");
  await expect(page.getByRole("heading", { name: "Agent not found" })).toBeVisible();

  await apply(api, { kind: "Agent", name: "plain", steps: [{ name: "answer", model: "scripted" }] });
  await page.goto("/playground");
  model.replies.push({ text: ["The **first** ", "half"], hang: true });
  await send("Tell me a story");
  await expect(log.locator("strong")).toHaveText("first");
  await expect(page).toHaveURL(/agent=plain&conversation=/);
  await page.reload();
  await expect(log.getByRole("article", { name: "Reply" })).toHaveText("The first half");
  await page.getByRole("button", { name: "Stop", exact: true }).click();
  await expect(log).toContainText("The first halfStopped");
  await page.reload();
  await expect(log).toContainText("The first halfStopped");
  await expect(trace.getByRole("region", { name: "Run 1" })).toContainText("Stopped");

  model.replies.push({ status: 400, error: "The context is too long." });
  await send("Go on");
  await expect(log.getByRole("alert")).toContainText("The context is too long.");

  await page.route("**/agents/plain/runs", (route) => route.abort(), { times: 1 });
  await box.fill("One line");
  await box.press("Shift+Enter");
  await box.pressSequentially("and another");
  await box.dispatchEvent("keydown", { key: "Enter", isComposing: true });
  await box.press("Enter");
  await expect(page.getByText("The message was not sent")).toBeVisible();
  await expect(page.getByText("The server could not be reached.")).toBeVisible();
  await expect(trace).not.toContainText(/preloaded|Skills at the start/);
  await page.getByRole("link", { name: "Models" }).click();
  await expect(box).toBeHidden();
  await page.goBack();
  await expect(log).toContainText("Go on");
  await expect(box).toHaveValue("One line\nand another");
  await box.press("Enter");
  await expect(log).toContainText("Done.");

  const saved = page.url();
  const conversations = page.getByRole("region", { name: "Conversations" });
  await page.getByRole("button", { name: "New conversation" }).click();
  await expect(log).toBeHidden();
  model.replies.push({ text: `${"A line.\n\n".repeat(80)}The end.` });
  await send("Something else");
  await expect(log.getByText("The end.")).toBeInViewport();
  await expect(conversations.getByRole("link")).toHaveText([/Something else/, /Tell me a story/]);
  await conversations.getByRole("link", { name: "Tell me a story" }).click();
  await expect(log).toContainText("The first half");
  await conversations.getByRole("button", { name: "Delete Tell me a story" }).click();
  await page.getByRole("alertdialog").getByRole("button", { name: "Delete" }).click();
  await expect(conversations.getByRole("link")).toHaveText([/Something else/]);
  await expect(log).toBeHidden();
  await page.goto(saved);
  await expect(page.getByRole("heading", { name: "Conversation not found" })).toBeVisible();
});

test("Rehearsal activates a skill, and the person calls its tool and forces another", async ({ page, api, crm }) => {
  const { box, log, trace, skill, call } = partsOf(page);
  await createShopAgent(api, "rehearsal");
  await page.goto("/playground?agent=shop");
  await expect(skill("refunds")).toHaveText("refunds v1 Advertised");
  await expect(skill("billing")).toContainText(/Withheld.*crm\.search_articles/);
  await expect(skill("billing").getByRole("link")).toHaveAttribute("href", /^\/agents\/shop/);

  await page.getByRole("button", { name: "How do refunds work?" }).click();
  await expect(log).toContainText("Activated refunds v1 by the model");
  await expect(skill("refunds")).toContainText("Active");
  await expect(log.getByRole("article", { name: "Reply" })).toContainText("not a language model");
  await expect(trace).toContainText("not a language model");
  await expect(trace).toContainText("Withheld billing.");

  await page
    .getByRole("group", { name: "Tools now available" })
    .getByRole("button", { name: "crm.lookup_order" })
    .click();
  const form = page.getByRole("dialog", { name: "Call a tool" });
  await expect(form.getByRole("textbox").first()).toBeFocused();
  await form.getByRole("button", { name: "Call tool" }).click();
  await expect(form.getByRole("alert")).toHaveText("This is required.");
  await form.getByRole("button", { name: "Use A-1042" }).click();
  await form.getByRole("button", { name: "Call tool" }).click();
  await expect(call("crm.lookup_order")).toContainText(/By you.*Done.*delivered/s);
  expect(crm.requests.at(-1)?.path).toBe("/orders/A-1042");
  await expect(box).toBeFocused();

  await expect(page.getByRole("button", { name: "Send" })).toBeVisible();
  await box.fill("/");
  await expect(page.getByRole("option")).toHaveText([/greetings/, /refunds/]);
  await box.pressSequentially("gr");
  await box.press("Enter");
  await expect(box).toHaveValue("/greetings ");
  await box.press("Enter");
  await expect(log).toContainText("Activated greetings v1 by you");
});

test("a call waits for its approval, and the trace holds each exact request", async ({ page, api, crm, model }) => {
  const { box, log, trace, details, call, send } = partsOf(page);
  const refunds = () => crm.requests.filter(({ path }) => path === "/refunds");
  await createShopAgent(api, "scripted");
  await page.goto("/playground?agent=shop");
  model.replies.push(ACTIVATE, REFUND, { text: "Paid." });
  await send("Refund A-1042");
  await expect(call("crm.refund")).toContainText(/Needs approval.*"amount": 42.5/s);
  const conversations = page.getByRole("region", { name: "Conversations" });
  await expect(conversations).toContainText("Needs approval");
  await page.reload();
  expect(refunds()).toEqual([]);
  await call("crm.refund").getByRole("button", { name: "Approve" }).click();
  await expect(log).toContainText("Paid.");
  await expect(box).toBeFocused();
  await expect(conversations).not.toContainText("Needs approval");
  await expect(log).not.toContainText("not a language model");

  await expect(trace.getByRole("region", { name: "Latest request" })).toContainText("with every skill preloaded");
  await trace.getByRole("button", { name: "Model call" }).first().click();
  await expect(details.getByRole("region", { name: "System prompt" })).toContainText("Help the customer.");
  await expect(details).toContainText("100 in");
  await expect(details).not.toContainText(/30 days|crm__refund/);
  await trace.getByRole("button", { name: "Model call" }).nth(1).click();
  await expect(details.getByRole("region", { name: "Tools" })).toContainText("crm__refund");
  await expect(page).toHaveURL(/item=/);
  await page.reload();
  await expect(details.getByRole("region", { name: "Messages" })).toContainText("Refund **within** 30 days.");
  await trace.getByRole("button", { name: "crm.refund" }).click();
  await expect(details).toContainText("refunded");

  model.replies.push(REFUND, { text: "Not paid." }, REFUND);
  await send("Again");
  await call("crm.refund").getByRole("button", { name: "Deny" }).click();
  await expect(log).toContainText(/Denied.*Not paid\./);
  await page.reload();
  await expect(call("crm.refund")).toContainText("Denied");
  await expect(call("crm.refund").getByRole("button", { name: "Approve" })).toBeHidden();
  await send("Once more");
  await expect(call("crm.refund")).toContainText("Needs approval");
  await page.getByRole("button", { name: "Stop", exact: true }).click();
  await expect(log).toContainText("Stopped");
  expect(refunds()).toHaveLength(1);
});

test("a docked conversation opens with its trace, and a runner gets only the live chat", async ({ page, api }) => {
  const { log, trace, send } = partsOf(page);
  await apply(api, { kind: "ServiceAccount", name: "desk" }, { kind: "Repository", name: "shop" });
  await publish(api, "shop", { "greetings/SKILL.md": skillText("greetings") });
  const steps = [{ name: "answer", model: "rehearsal", skills: [{ ref: "shop/greetings" }] }];
  await apply(api, { kind: "Agent", name: "shop", steps, grants: [{ to: "service:desk", role: "runner" }] });
  await api.agents.release({ name: "shop" });

  await page.goto("/agents/shop");
  await send("/greetings hello");
  await expect(page.getByRole("region", { name: "Skill states" })).toContainText("1 active");
  await expect(page).toHaveURL(/conversation=/);
  await page.reload();
  await expect(log).toContainText("Activated greetings v1 by you");
  await page.getByRole("link", { name: "Open with trace" }).click();
  await expect(trace.getByRole("region", { name: "Run 1" })).toContainText("Draft");
  await page.getByRole("radio", { name: "Live release 1" }).click();
  await expect(log).toBeHidden();
  await send("Hello");
  await expect(trace.getByRole("region", { name: "Run 1" })).toContainText("Release 1");

  const { key } = await api.keys.create({ name: "desk", serviceAccount: "desk" });
  await page.setExtraHTTPHeaders({ authorization: `Bearer ${key}` });
  const refused: string[] = [];
  page.on("response", (response) => response.status() === 403 && refused.push(response.url()));
  await page.goto("/playground");
  await send("/greetings hello");
  await expect(log).toContainText(/Activated greetings v1 by you.*not a language model/s);
  await expect(trace).toBeHidden();
  await expect(page.getByRole("button", { name: "Call a tool" })).toBeHidden();
  await log.getByRole("button", { name: "Edit and rerun" }).click();
  await log.getByRole("textbox").fill("/greetings good day");
  await log.getByRole("button", { name: "Rerun", exact: true }).click();
  await expect(log.getByRole("article", { name: "Message sent" })).toHaveText(["/greetings good day"]);
  await expect(log.getByRole("button")).toHaveCount(2);
  await expect(log.getByRole("button", { name: "Share this run" })).toBeVisible();
  await expect(page.getByRole("button", { name: "Canned results" })).toBeHidden();
  expect(refused).toEqual([]);
});
