import { apply, publish } from "./support/api-helpers";
import { addSource, LEAVE_RULE, leaveSkill, searches } from "./support/handbook-scenario";
import { expect, partsOf, test } from "./support/playground-test";
import { button, lastCall, send } from "./support/studio-steps";

test("a red card is bound in place, and then the model gets a passage", async ({ page, api, model }) => {
  await publish(api, "people", leaveSkill("handbook faq"));
  await addSource(api, "handbook");
  await addSource(api, "contracts", "Notice is one month.");
  const steps = [{ name: "answer", model: "scripted", skills: [{ ref: "people/leave" }] }];
  await apply(api, { kind: "Agent", name: "hr", steps });

  await page.goto("/agents/hr");
  const card = page.getByRole("group", { name: "people/leave" });
  await expect(card).toContainText("Withheld");
  await expect(card.getByRole("alert")).toContainText(["is chosen for handbook", "is chosen for faq"]);
  await expect(button(card, "Use handbook")).toBeVisible();
  await button(card, "Use handbook").click();
  await button(card, "Create source").click();
  await expect(page.getByRole("dialog").getByLabel("Name")).toHaveValue("faq");
  await button(page.getByRole("dialog"), "Create").click();
  await expect(card).toContainText("Ready");
  await expect(card.getByRole("link", { name: "No documents yet" })).toHaveAttribute("href", "/knowledge/faq");
  await button(card, "Add source").click();
  await page.getByRole("option", { name: "contracts" }).click();
  await expect(button(card, "Source for contracts")).toBeVisible();

  model.replies.push({ toolCalls: [{ name: "activate_skill", input: { name: "leave" } }] }, searches());
  await send(page, "How long is parental leave?");
  await expect(partsOf(page).log).toContainText("Done.");
  const call = lastCall(page, "search_knowledge");
  await call.getByRole("button").first().click();
  await expect(call).toContainText(LEAVE_RULE);
  await expect(call).toContainText("benefits.md");
  expect(JSON.stringify(model.requests.at(-1))).toContain(LEAVE_RULE);

  await button(card, "Remove the source contracts").click();
  await partsOf(page).pick("Source for faq", "contracts");
  await expect
    .poll(async () => (await api.agents.get({ name: "hr" })).draft.definition.steps[0].skills[0].knowledge)
    .toEqual({ handbook: "handbook", faq: "contracts" });
});

test("the editor declares a source, and its trial binds it", async ({ page, api }) => {
  await publish(api, "people", leaveSkill("faq"));
  await addSource(api, "handbook");
  await page.goto("/skills/people/leave");
  await expect(page.getByText("faq", { exact: true }).first()).toBeVisible();
  await button(page, "Edit").click();

  const field = page.getByRole("group", { name: "Knowledge sources" });
  await button(field, "Remove the source faq").click();
  await button(field, "Add source").click();
  await page.getByRole("option", { name: "handbook" }).click();
  await button(page, "Try it").click();
  const unbound = page.getByText("No knowledge source is chosen for handbook.").first();
  await expect(unbound).toBeVisible();
  await partsOf(page).pick("Source for handbook", "handbook");
  await expect(unbound).toBeHidden();

  await button(page, "Publish").click();
  await expect(page.getByRole("list", { name: "Changes to check" })).toContainText("New knowledge sources: handbook");
});
