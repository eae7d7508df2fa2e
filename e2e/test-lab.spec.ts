import { readFile } from "node:fs/promises";
import { readCatalog } from "@/lib/engine/runtime/prompt-markup";
import { apply, publish, skillText } from "./support/api-helpers";
import { addPerson } from "./support/people";
import { startScriptedOpenAI } from "./support/scripted-openai";
import { button, conversation, send } from "./support/studio-steps";
import { test as base, expect, signIn } from "./support/studio-test";

const TESTS = "/skills/shop/shipping?tab=tests";
const GREEDY = "Use for any order, parcel, refund, money, invoice, delivery or tracking.";
const BETTER = "Use for a parcel, its delivery or tracking.";
const REFUND_PROMPTS = ["I want a refund for my order", "Send my money for the broken parcel", "I need my money back"];

const wordsOf = (text: string) => text.toLowerCase().match(/[a-z]{4,}/g) ?? [];
const standard = (should_trigger: boolean, ...queries: string[]) => queries.map((query) => ({ query, should_trigger }));

/** Activates the skill whose description shares the most words with the message. */
function answer({ messages }) {
  const [system, last] = [messages[0].content, messages.at(-1)];
  if (system.includes("You rewrite")) return { text: JSON.stringify(["Use for a parcel or an invoice.", BETTER]) };
  if (system.includes("You write test prompts"))
    return {
      text: JSON.stringify([...standard(true, "Is the delivery late", "Nonsense"), ...standard(true, "Hello")]),
    };
  if (last.role !== "user") return { text: "Done." };
  const message = JSON.stringify(last.content);
  if (message.includes("outage")) return { status: 400, error: "The model is unwell." };
  if (message.includes("forever")) return { hang: true };
  const [best] = readCatalog(system)
    .map(({ name, description }) => ({
      name,
      shared: wordsOf(description).filter((word) => wordsOf(message).includes(word)).length,
    }))
    .sort((a, b) => b.shared - a.shared);
  return best.shared > 0 ? { toolCalls: [{ name: "activate_skill", input: { name: best.name } }] } : { text: "Done." };
}

const agent = (name: string, model: string, ...refs: string[]) => ({
  kind: "Agent",
  name,
  steps: [{ name: "answer", model, skills: refs.map((ref) => ({ ref })) }],
});

const test = base.extend({
  shop: [
    async ({ api }, use) => {
      const model = await startScriptedOpenAI(answer);
      await publish(api, "shop", {
        "refunds/SKILL.md": skillText("refunds", { description: "Gives money back. Use for a refund." }),
        "shipping/SKILL.md": skillText("shipping", { description: GREEDY }),
        "shipping/evals/queries.json": JSON.stringify(standard(false, "Send an invoice", "My invoice is wrong")),
      });
      await apply(
        api,
        { kind: "Model", name: "local", provider: "openai-compatible", baseUrl: model.url, model: "x" },
        agent("desk", "local", "shop/refunds"),
      );
      await use(model);
      await model.close();
    },
    { auto: true },
  ],
});

const shouldFire = (api, ref: string, ...queries: string[]) =>
  api.triggers.addCases({ ref, cases: queries.map((query) => ({ query, shouldTrigger: true })) });

function partsOf(page) {
  const dialog = page.getByRole("dialog");
  const matrix = page.getByRole("table", { name: "Confusion matrix" });
  const results = page.getByRole("region", { name: "Results" });
  return {
    dialog,
    matrix,
    results,
    status: results.getByRole("status").first(),
    prompts: (list: string) => page.getByRole("list", { name: list }).getByRole("listitem"),
    row: (name: string) => page.getByRole("row", { name }),
    counts: (name: string) =>
      matrix
        .getByRole("row")
        .filter({ has: page.getByRole("rowheader", { name, exact: true }) })
        .getByRole("cell"),
    async submit(opener: string, label: string) {
      await button(page, opener).click();
      await button(dialog, label).click();
      await expect(dialog).toBeHidden();
    },
  };
}

test("a new skill steals a neighbour's prompts, the gate stops it, and a better description passes", async ({
  page,
  api,
}) => {
  const { dialog, matrix, status, row, counts, submit } = partsOf(page);
  test.slow();
  const gate = page.getByRole("region", { name: "Test gate" });
  await shouldFire(api, "shop/refunds", ...REFUND_PROMPTS);
  await api.repositories.setPolicy({ name: "shop", protectedLabels: ["production"], requireTests: true });

  await page.goto(TESTS);
  await expect(gate).toContainText("Its trigger tests have not been run.");
  await button(page.getByRole("group", { name: "Should fire" }), "Add").click();
  await dialog.getByLabel("Prompts").fill("Where is my parcel\n\nTracking shows nothing\nWhen is the delivery");
  await button(dialog, "Save").click();
  await submit("Review", "Save 2 cases");
  await submit("Run on v1", "Run");

  await test.step("the matrix shows the theft", async () => {
    await expect(status).toHaveText("Failed");
    await expect(matrix.getByRole("columnheader")).toHaveText([
      "Meant for",
      "shipping",
      "refunds",
      "No skill",
      "Trials",
    ]);
    await expect(counts("shipping")).toHaveText(["9", "0", "0", "9"]);
    await expect(counts("refunds")).toHaveText(["6 wrong", "3", "0", "9"]);
    await expect(counts("Not shipping")).toHaveText(["6 wrong", "0", "0", "6"]);
    await expect(page.getByRole("group", { name: "Taken from neighbours" })).toContainText("2 of 3 prompts");
    await expect(row(REFUND_PROMPTS[0])).toContainText(/100% \(3 of 3\)Taken/);
    await expect(row(REFUND_PROMPTS[2])).toContainText(/refunds \(3\)0% \(0 of 3\)Passed/);
  });

  await test.step("the gate stops the promotion", async () => {
    const failedRun = page.url();
    await page.getByRole("tab", { name: "Versions" }).click();
    await button(page, "Promote version 1").click();
    await expect(gate).toContainText('Its trigger tests failed in the step "answer" of "desk".');
    await expect(button(dialog, "Request approval")).toBeDisabled();
    await expect(api.skills.promote({ ref: "shop/shipping@1", label: "production" })).rejects.toThrow("passing tests");
    await page.goto(failedRun);
  });

  await test.step("a rewrite goes into the draft, whose edits stay", async () => {
    const { id } = await api.drafts.open({ ref: "shop/shipping" });
    const { files, revision } = await api.drafts.get({ id });
    const text = skillText("shipping", { description: "Half a thought.", body: "An unpublished edit." });
    const edited = files.map((file) => (file.path === "SKILL.md" ? { ...file, text } : file));
    const before = await api.drafts.save({ id, revision, files: edited });

    await submit("Improve the description", "Run");
    await expect(status).toHaveText("Found a better one");
    await expect(row("Current").getByRole("cell")).toHaveText([`Current ${GREEDY}`, "2 of 3", "1 of 2", "2 of 3"]);
    await expect(row("Best rewrite").getByRole("cell")).toHaveText([/its delivery/, "3 of 3", "2 of 2", "0 of 3"]);
    await expect(row(`− ${GREEDY}`)).toBeVisible();
    await button(page, "Put it in the draft").click();
    await expect(page.getByRole("textbox", { name: "Description" })).toHaveValue(BETTER);
    expect((await api.drafts.kept({ id })).items).toMatchObject([{ files: before.files }]);
    await submit("Publish", "Publish version 2");
    await expect(page.getByText("An unpublished edit.")).toBeVisible();
  });

  await page.getByRole("tab", { name: "Tests" }).click();
  await submit("Run on v2", "Run");
  await expect(status).toHaveText("Passed");
  await expect(counts("refunds")).toHaveText(["0", "9", "0", "9"]);
  await expect(gate).toContainText("Version 2 passes the tests for “production”");
  await page.getByRole("tab", { name: "Versions" }).click();
  await submit("Promote version 2", "Request approval");

  await signIn(page, await addPerson(api, "reviewer@example.com", { isAdmin: true }));
  await page.goto("/inbox");
  await page.getByRole("button", { name: "shop/shipping production" }).click();
  await button(page, "Approve").click();
  await expect(page.getByText("“production” points to version 2")).toBeVisible();
});

test("cases come from the playground, a model and a file, and only from those who may", async ({ page, api }) => {
  const { dialog, prompts } = partsOf(page);
  await apply(api, agent("desk", "local", "shop/refunds", "shop/shipping"));

  await page.goto("/playground?agent=desk");
  await send(page, "Where is my parcel");
  await button(page, "Save as a trigger case that should fire shipping").click();
  await expect(page.getByText("Saved 1 trigger case for shipping")).toBeVisible();
  await send(page, "Undo my purchase");
  await button(page, "Save as a trigger case").click();
  await page.getByRole("option", { name: "Should have fired refunds" }).click();
  await expect(page.getByText("Saved 1 trigger case for refunds")).toBeVisible();
  expect((await api.triggers.cases({ ref: "shop/refunds" })).items).toMatchObject([
    { query: "Undo my purchase", shouldTrigger: true, origin: "playground" },
  ]);

  await page.goto(TESTS);
  await button(page, "Draft with a model").click();
  await button(dialog, "Draft").click();
  await dialog.getByLabel("Prompt of case 1").fill("Is my delivery late");
  await dialog.getByLabel("Keep case 2").click();
  await dialog.getByLabel("Verdict of case 3").selectOption("Should not fire");
  await button(dialog, "Save 2 cases").click();
  await expect(prompts("Should fire")).toHaveText(["Where is my parcel", "Is my delivery late Drafted by a model"]);

  const choose = (cases: object[]) =>
    page
      .getByLabel("File of trigger cases")
      .setInputFiles({ name: "cases.json", mimeType: "application/json", buffer: Buffer.from(JSON.stringify(cases)) });
  await choose([{ query: "No verdict" }]);
  await expect(page.getByText('Case 1: It needs "should_trigger"')).toBeVisible();
  await choose(standard(false, "Where is my parcel", "<b>100% #1</b>"));
  await button(dialog, "Save 2 cases").click();
  await expect(page.getByText("1 prompt is saved with the opposite verdict")).toBeVisible();
  await button(page, "Change").click();
  await expect(prompts("Should not fire")).toHaveText([/Where is my parcel/, /Hello/, "<b>100% #1</b>"]);
  await button(prompts("Should fire"), "Delete").click();
  await expect(prompts("Should fire")).toHaveCount(0);
  await button(page, "Undo").click();
  await expect(prompts("Should fire")).toHaveCount(1);
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Export").click()]);
  expect(JSON.parse(await readFile(await download.path(), "utf8"))).toEqual([
    ...standard(false, "Where is my parcel", "Hello", "<b>100% #1</b>"),
    ...standard(true, "Is my delivery late"),
  ]);

  await signIn(page, await addPerson(api, "tess@example.com"));
  const everyone = (role: string) => ({ grants: [{ to: "everyone", role }] });
  await apply(api, { kind: "Repository", name: "shop", ...everyone("builder") });
  await page.goto(TESTS);
  await expect(button(prompts("Should fire"), "Delete")).toBeDisabled();
  await button(page, "Run on v1").click();
  await expect(dialog).toContainText("There is no agent that you may test");
  await apply(
    api,
    { kind: "Repository", name: "shop", ...everyone("viewer") },
    { ...agent("desk", "local", "shop/shipping"), ...everyone("tester") },
  );
  await page.goto("/playground?agent=desk");
  await send(page, "Where is my parcel");
  await expect(button(conversation(page), "Compare from here")).toBeVisible();
  await page.waitForLoadState("networkidle");
  await expect(page.getByRole("button", { name: "trigger case" })).toHaveCount(0);
});

test("errors are no misses, a run can be cancelled, a big matrix folds, and Rehearsal only estimates", async ({
  page,
  api,
}) => {
  const { dialog, matrix, results, status, row, submit } = partsOf(page);
  const topics = "billing vouchers warranty passwords newsletters subscriptions complaints careers".split(" ");
  await publish(api, "shop", Object.fromEntries(topics.map((name) => [`${name}/SKILL.md`, skillText(name)])));
  for (const topic of topics) await shouldFire(api, `shop/${topic}`, `About ${topic}`);
  await shouldFire(api, "shop/shipping", "A parcel outage", "I need my money back");
  await apply(api, agent("large", "local", "shop/*"), agent("offline", "rehearsal", "shop/refunds"));

  await page.goto(TESTS);
  await button(page, "Run on v1").click();
  await dialog.getByLabel("Agent").selectOption("large");
  await dialog.getByLabel("Repeats").fill("2");
  await button(dialog, "Run").click();
  await expect(status).toHaveText("Failed");
  await expect(row("A parcel outage")).toContainText(/2 errors, not counted as misses.*unwell.*No answerError/);
  await expect(row("I need my money back")).toContainText(/refunds \(2\)0% \(0 of 2\)Missed/);
  await expect(matrix.getByRole("rowheader")).toHaveText(["shipping"]);
  await page.getByLabel("Also show the skills that kept all their prompts (8)").click();
  await expect(matrix.getByRole("rowheader")).toHaveCount(9);

  await shouldFire(api, "shop/shipping", "Think forever");
  await submit("Run again", "Run");
  await expect(results).toContainText("30 of 33 done");
  await button(results, "Cancel").click();
  await expect(status).toHaveText("Cancelled");
  await expect(row("I need my money back")).toContainText("0 of 3");

  await button(page, "Run again").click();
  await dialog.getByLabel("Agent").selectOption("offline");
  await expect(dialog).toContainText("Rehearsal is not a language model");
  await button(dialog, "Run").click();
  await expect(results).toContainText("its results are estimates and pass no gate");
  const history = page.getByRole("table", { name: "Test runs" }).getByRole("row");
  await expect(history).toHaveText([/Started/, /(Passed|Failed)Estimate/, /Cancelled/, /Failedlarge/]);
  await history.last().click();
  await expect(row("A parcel outage")).toContainText("2 errors");
});
