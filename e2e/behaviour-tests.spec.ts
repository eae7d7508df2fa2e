import { apply, publish } from "./support/api-helpers";
import { startCrmServer } from "./support/crm-server";
import { arrangeHelpdesk, CRM_TOKEN, helpdeskAgent, refundsSkill } from "./support/helpdesk-scenario";
import { startScriptedOpenAI } from "./support/scripted-openai";
import { expect, test } from "./support/studio-test";

const REPLY = "Order A-1042 was delivered, so you get 42.50 dollars back.";
const TESTS = "/skills/support/refunds?tab=tests&section=behaviour";

function script({ model, messages }) {
  const seen = JSON.stringify(messages);
  if (model === "judging") {
    const passed = seen.includes(REPLY);
    const grade = { assertion: 1, passed, reason: passed ? "It gives the sum." : "No sum.", quotes: ["42.50 dollars"] };
    return { text: JSON.stringify({ grades: [grade] }) };
  }
  if (!seen.includes("refunds")) return { text: "I cannot help with that." };
  const activate = { toolCalls: [{ name: "activate_skill", input: { name: "refunds" } }] };
  const lookUp = { toolCalls: [{ name: "crm__lookup_order", input: { id: "A-1042" } }] };
  const replies = seen.includes("Look the order up")
    ? [activate, lookUp, { text: REPLY }]
    : [activate, { text: "Yes." }];
  return replies[messages.filter(({ role }) => role === "tool").length];
}

test("a tester adds cases, and compares the candidate with the attached version and no skill", async ({
  page,
  api,
}) => {
  const crm = await startCrmServer({ token: CRM_TOKEN });
  const model = await startScriptedOpenAI(script);
  const publishCases = (...evals) =>
    publish(api, "support", {
      ...refundsSkill({ body: "Look the order up first." }),
      "refunds/evals/evals.json": JSON.stringify({ skill_name: "refunds", evals }),
    });
  try {
    await arrangeHelpdesk(api, crm, model);
    const judge = { kind: "Model", name: "judge", provider: "openai-compatible", baseUrl: model.url, model: "judging" };
    await apply(api, judge, helpdeskAgent({ ref: "support/refunds@1" }));
    const cases = page.getByRole("region", { name: "Cases" });
    const run = page.getByRole("button", { name: "Run behaviour tests" });

    await page.goto(TESTS);
    await expect(cases).toContainText('"skill_name": "refunds"');
    await cases.getByRole("button", { name: "Edit" }).click();
    await expect(page).toHaveURL(/drf_/);

    const refund = { id: 1, prompt: "Refund order A-1042, please.", assertions: ["States the amount"] };
    await publishCases({ ...refund, files: ["evals/gone.csv"] });
    await page.goto(TESTS);
    await expect(cases.getByRole("alert")).toContainText("Case 1 in evals/evals.json: The skill has no file");
    await expect(run).toBeDisabled();

    const checks = { activates: "refunds", calls: { tool: "crm.lookup_order", arguments: { id: "A-1042" } } };
    await publishCases({ ...refund, checks }, { id: 2, prompt: "Money back?", checks: { does_not_contain: "cannot" } });
    await page.goto(TESTS);
    await cases.getByRole("button", { name: /Refund order/ }).click();
    await expect(cases).toContainText('Calls crm.lookup_order with {"id":"A-1042"}');
    await run.click();
    const dialog = page.getByRole("dialog");
    await dialog.getByLabel("Grader").selectOption("judge");
    await expect(dialog.getByLabel("Step", { exact: true })).toHaveValue("answer");
    await dialog.getByRole("button", { name: "Run", exact: true }).click();

    const results = page.getByRole("region", { name: "Results" });
    await expect(results.getByRole("status")).toHaveText("Passed");
    await expect(results.getByRole("group")).toContainText([
      /Candidate v3.*2 of 2 cases passed.*660 tokens/,
      /Current v1.*1 of 2 cases passed.*440 tokens/,
      /No skill.*0 of 2 cases passed.*220 tokens/,
    ]);
    await expect(page.getByRole("table", { name: "Test runs" })).toContainText("Passed");

    await page.reload();
    await results.getByRole("button", { name: /Refund order/ }).click();
    const candidate = results.getByRole("region", { name: "Candidate v3" });
    await expect(candidate.getByRole("blockquote").last()).toHaveText("42.50 dollars");
    await candidate.getByRole("button", { name: /crm.lookup_order/ }).click();
    await expect(candidate).toContainText('"status":"delivered"');
    await expect(results.getByRole("region", { name: "Current v1" })).toContainText("It was not called.");
    await expect(results.getByRole("region", { name: "No skill" })).toContainText("I cannot help with that.");
  } finally {
    await Promise.all([crm.close(), model.close()]);
  }
});
