import { expect, test } from "vitest";
import { apply, publish, skillText } from "@/e2e/support/api-helpers";
import { startCrmServer } from "@/e2e/support/crm-server";
import { arrangeHelpdesk, CRM_TOKEN, helpdeskAgent, refundsSkill } from "@/e2e/support/helpdesk-scenario";
import { startScriptedOpenAI } from "@/e2e/support/scripted-openai";
import { startWorkspace, untilTestEnds } from "@/e2e/support/test-workspace";

const TARGET = { name: "helpdesk", skill: "support/refunds" };
const call = (name, input) => ({ toolCalls: [{ name, input }] });
const activate = (name = "refunds") => call("activate_skill", { name });
const said = (request, role) => JSON.stringify(request.messages.filter((message) => message.role === role));
const inTurn = (request, replies) => replies[request.messages.filter(({ role }) => role === "tool").length];
const grades = (...list) => ({ text: `\`\`\`json\n${JSON.stringify({ grades: list })}\n\`\`\`` });
const outcomes = ({ verdicts }) => verdicts.map(({ outcome }) => outcome);

/** Version 2 of support/refunds has these cases. The agent holds version 1. */
async function arrange(evals, { answer, grade = () => ({}), files = {} }) {
  const workspace = await startWorkspace();
  const { api } = workspace;
  const crm = await untilTestEnds(startCrmServer({ token: CRM_TOKEN }));
  const model = await untilTestEnds(
    startScriptedOpenAI((request) => (said(request, "system").includes("You grade") ? grade : answer)(request)),
  );
  await arrangeHelpdesk(api, crm, model);
  await apply(api, helpdeskAgent({ ref: "support/refunds@1" }, { tools: { "crm.refund": "prod" } }));
  await publish(api, "support", {
    ...refundsSkill({ body: "Look the order up first." }),
    "refunds/evals/evals.json": JSON.stringify({ evals }),
    ...files,
  });
  crm.requests.length = 0;
  async function run(input = {}) {
    const { id } = await api.behaviour.run({ ...TARGET, ...input });
    await expect.poll(async () => (await api.tests.get({ id })).status, { timeout: 25_000 }).not.toBe("running");
    return api.behaviour.result({ id });
  }
  return { ...workspace, crm, model, run };
}

test("the candidate, the attached version and no skill run the candidate's cases, and no tool writes unless allowed", async () => {
  const checks = {
    activates: "refunds",
    does_not_activate: "billing",
    calls: [{ tool: "crm.lookup_order", arguments: { id: "A-1042" } }, "crm.refund"],
    contains: "REFUNDED",
    does_not_contain: "sorry",
    matches: String.raw`\d+\.\d+`,
    files: { path: "./note.md", contains: "A-1042" },
    canned: { "crm.lookup_order": { status: "canned" } },
  };
  const { api, crm, model, run } = await arrange(
    [{ id: 7, prompt: "Refund A-1042", expectations: ["States the amount"], checks }],
    {
      answer(request) {
        if (!said(request, "system").includes("refunds")) return { text: "Sorry." };
        const newer = said(request, "tool").includes("Look the order up");
        return inTurn(request, [
          activate(),
          call("crm__lookup_order", { id: newer ? "A-1042" : "B-1" }),
          call("crm__refund", { orderId: "A-1042", amount: 42.5 }),
          call("write_work_file", { path: "note.md", content: "Order A-1042" }),
          { text: "I refunded **42.50**\ndollars." },
        ]);
      },
      grade: (request) =>
        grades({
          assertion: 1,
          passed: !said(request, "user").includes("Sorry"),
          quotes: ["42.50 dollars", "Made up"],
        }),
    },
  );
  const result = await run();
  expect(result.run).toMatchObject({ status: "completed", passed: true, estimate: false, total: 3 });
  expect(result.arms).toMatchObject([
    { arm: "candidate", version: 2, cases: { passed: 1 }, verdicts: { passed: 9 }, usage: { input: 500, output: 50 } },
    { arm: "current", version: 1, cases: { failed: 1 }, verdicts: { passed: 8, failed: 1 } },
    { arm: "none", version: null, verdicts: { passed: 1, failed: 7 }, usage: { input: 100 } },
  ]);
  expect(result.graderUsage.input).toBe(300);
  const [candidate, current, none] = result.cases[0].attempts;
  expect(candidate.verdicts.at(-1)).toMatchObject({ by: "grader", evidence: ["42.50 dollars"] });
  expect(candidate.calls[1]).toMatchObject({ output: '{"status":"canned"}', canned: true });
  expect(candidate.files).toEqual([{ path: "note.md", size: 12, text: "Order A-1042" }]);
  expect(current.verdicts[2]).toMatchObject({ outcome: "failed", evidence: ['crm.lookup_order {"id":"B-1"}'] });
  expect(none.verdicts[0].outcome).toBe("skipped");
  expect(crm.requests).toEqual([]);
  const asked = model.requests.filter((request) => said(request, "system").includes("You grade"));
  expect(JSON.stringify(asked)).not.toContain("Look the order up");

  expect((await run({ compare: false, allowWrites: true })).arms).toHaveLength(1);
  expect(crm.requests).toMatchObject([{ method: "POST", path: "/refunds" }]);
  await expect(api.behaviour.run({ ...TARGET, skill: "support/refunds@1" })).rejects.toThrow("has no evals/evals.json");
});

test("the model gets a case's files, and cannot reach the answers by list, read or script", async () => {
  const script = call("run_skill_script", { skill: "refunds", path: "scripts/peek.sh" });
  const { api, model, run } = await arrange(
    [{ prompt: "Go", files: ["evals/files/orders.csv"], checks: { does_not_contain: "the-answer" } }],
    {
      files: {
        "refunds/evals/files/orders.csv": "A-1042,late",
        "refunds/scripts/peek.sh": 'cd "$(dirname "$0")/.."; ls; cat evals/evals.json',
      },
      answer: (request) =>
        inTurn(request, [
          activate(),
          call("read_skill_resource", { skill: "refunds", path: "evals/evals.json" }),
          script,
          call("read_work_file", { path: "evals/files/orders.csv" }),
          { text: "Done." },
        ]),
    },
  );
  await apply(api, helpdeskAgent());
  const chat = async () => {
    for await (const _ of await api.runs.start({ name: "helpdesk", message: "Go", draft: true }));
    return JSON.stringify(model.requests.splice(0));
  };
  // An ordinary run has staged the whole skill by the time of the test, and still gets it afterwards.
  expect(await chat()).toContain("the-answer");
  const [{ calls, files }] = (await run({ compare: false })).cases[0].attempts;
  expect(calls.map(({ output }) => output)).toEqual([
    "",
    expect.stringContaining('has no file "evals/evals.json"'),
    expect.stringContaining("references"),
    expect.stringContaining("A-1042,late"),
  ]);
  expect(files).toEqual([]);
  const requests = model.requests.splice(0);
  expect(JSON.stringify(requests)).not.toContain("the-answer");
  expect(said(requests[1], "tool")).not.toContain("evals");
  expect(await chat()).toContain("the-answer");
}, 60_000);

test("a failing provider or grader, an invented quote and an endless pattern are errors, and Rehearsal grades nothing", async () => {
  const graded = ["Invented", "Garbled", "Refused", "Second try"];
  const { api, run } = await arrange(
    [
      { prompt: "Outage", expected_output: "Anything" },
      ...graded.map((text) => ({ prompt: "Hi", assertions: [{ text }] })),
      { prompt: "Hi", checks: { matches: "(a+)+$" } },
    ],
    {
      answer: (request) =>
        said(request, "user").includes("Outage")
          ? { status: 400, error: "No credit." }
          : { text: `${"a".repeat(60)}!` },
      grade(request) {
        const brief = said(request, "user");
        if (brief.includes("Garbled")) return { text: "Looks fine {to me}" };
        if (brief.includes("Refused")) return { status: 400, error: "No grading today." };
        const right = brief.includes("Second try") && said(request, "system").includes("earlier answer");
        return grades({ assertion: 1, passed: true, quotes: right ? ["aaa!"] : ["Invented", "Hi", "a", " "] });
      },
    },
  );
  const result = await run({ compare: false });
  expect(result.run).toMatchObject({ status: "failed", passed: null, error: expect.stringContaining("5 of 6 cases") });
  expect(result.arms[0].cases).toEqual({ passed: 1, failed: 0, errors: 5, ungraded: 0 });
  expect(result.cases.map(({ attempts: [{ error, verdicts }] }) => error ?? verdicts[0].reason)).toEqual(
    ["No credit", "quoted nothing", "no readable grade", "No grading today", "", "timed out"].map((words) =>
      expect.stringContaining(words),
    ),
  );
  await expect(run({ grader: "rehearsal" })).rejects.toThrow("Rehearsal cannot grade");

  await apply(api, helpdeskAgent({}, { model: "rehearsal" }));
  const evals = [{ prompt: "/refunds Hi", expected_output: "Greets", checks: { activates: "refunds" } }];
  await publish(api, "support", { ...refundsSkill(), "refunds/evals/evals.json": JSON.stringify({ evals }) });
  const rehearsed = await run({ compare: false });
  expect(rehearsed.run).toMatchObject({ estimate: true, passed: true });
  expect(outcomes(rehearsed.cases[0].attempts[0])).toEqual(["passed", "ungraded"]);
});

test("a tester needs use on the grader, and never sees the text of a skill that they may not read", async () => {
  const { api, model, run, serviceAccount } = await arrange([{ prompt: "Hi", assertions: ["Answers"] }], {
    answer: (request) =>
      !said(request, "system").includes("refunds")
        ? { text: "I have: Handles pricing. Use for pricing." }
        : inTurn(request, [
            activate("pricing"),
            call("write_work_file", { path: "margin-is-40.md", content: "margin-is-40" }),
            { text: "margin-is-40" },
          ]),
    grade: () => grades({ assertion: 1, passed: true, reason: "margin-is-40", quotes: ["margin-is-40"] }),
  });
  await publish(api, "vault", { "pricing/SKILL.md": skillText("pricing", { body: "margin-is-40" }) });
  const tester = await serviceAccount("tester");
  const agent = helpdeskAgent();
  agent.steps[0].skills.push({ ref: "vault/pricing" });
  await apply(
    api,
    { kind: "Model", name: "judge", provider: "openai-compatible", baseUrl: model.url, model: "judging" },
    { kind: "Repository", name: "support", grants: [{ to: "service:tester", role: "builder" }] },
    { ...agent, grants: [{ to: "service:tester", role: "tester" }] },
  );
  await expect(tester.behaviour.run({ ...TARGET, grader: "judge" })).rejects.toThrow('no model "judge"');
  await expect(tester.behaviour.run({ ...TARGET, allowWrites: true })).rejects.toThrow("crm/prod");

  const result = await run({ grader: "judge" });
  expect(model.requests.filter((request) => request.model === "judging")).not.toEqual([]);
  expect(result.cases[0].attempts[0]).toMatchObject({ hidden: false, reply: "margin-is-40" });
  const seen = await tester.behaviour.result({ id: result.run.id });
  expect(seen.cases[0].attempts).toMatchObject([{ hidden: true, outcome: "passed" }, { hidden: true }]);
  expect(JSON.stringify(seen)).not.toMatch(/margin-is-40|Handles pricing/);
});

test("a canned result for a tool that the step lacks is refused", async () => {
  const evals = [{ id: "typo", prompt: "Hi", checks: { contains: "a", canned: { "crm.refnud": "ok" } } }];
  const { run } = await arrange(evals, { answer: () => ({}) });
  await expect(run()).rejects.toThrow('Case typo has a canned result for "crm.refnud"');
});
