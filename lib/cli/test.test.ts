import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { apply, publish, skillText } from "@/e2e/support/api-helpers";
import { bundleCli, folderOf } from "@/e2e/support/test-cli";
import { ADMIN } from "@/e2e/support/test-environment";
import { activate, fire, labAgent, startTriggerLab, stay } from "@/e2e/support/trigger-scenario";
import { writeTriggerCases } from "@/lib/engine/evals/triggers/trigger-cases";

const run = bundleCli();
const ref = "support/refunds";

async function arrange() {
  const lab = await startTriggerLab(({ message, round }) => {
    if (message === "slow") return { hang: true };
    if (message === "broken") return { status: 401, error: "Bad <key>" };
    return round === 0 && message.includes("money") ? activate("refunds") : undefined;
  });
  const env = { SKILLYARD_URL: lab.server.url, SKILLYARD_API_KEY: ADMIN.key };
  return { ...lab, cli: (kind, ...args) => run(env, "test", kind, "desk", "--skill", ref, ...args) };
}

test("test triggers runs a file or the saved cases, and its JUnit report keeps any text as text", async () => {
  const { api, cli } = await arrange();
  const awkward = '<a b="c">&]]>\n\x1b\uffff😀';
  const folder = await folderOf({
    "cases.json": `\ufeff${writeTriggerCases([...fire("money", awkward, "broken"), ...stay("hello")])}`,
    "bad.json": '[{"query": "money"}]',
  });
  const junit = ["--junit", `${folder}/report.xml`];
  const given = await cli("triggers", "--cases", `${folder}/cases.json`, "--runs", "2", "--json", ...junit);
  expect(given.status).toBe(1);
  expect(given.json()).toMatchObject({ code: "TESTS_FAILED", passed: 2, failed: 1, errored: 1, estimate: false });
  expect(given.json().cases[0]).toMatchObject({ query: "money", fired: 2, trials: 2 });
  const xml = await readFile(`${folder}/report.xml`, "utf8");
  expect(xml).toContain('tests="4" failures="1" errors="1"');
  expect(xml).toContain('name="should fire: &#60;a b=&#34;c&#34;&#62;&#38;]]&#62;&#10;\ufffd\ufffd😀"><failure ');
  expect(xml).toMatch(/<error message="[^"]*Bad &#60;key&#62;/);
  expect((await cli("triggers", "--cases", `${folder}/bad.json`)).stderr).toContain(
    'Case 1: It needs "should_trigger"',
  );

  await api.triggers.addCases({ ref, cases: fire("refunds money") });
  const saved = await cli("triggers");
  expect(saved).toMatchObject({ status: 0, stdout: expect.stringMatching(/passed +should fire +3\/3/) });
  await api.triggers.addCases({ ref: "shipping", cases: fire("refunds for postage money") });
  await apply(api, labAgent([{ ref }, { ref: "shipping" }], "rehearsal"));
  const theft = await cli("triggers", ...junit);
  expect(theft.status).toBe(1);
  expect(theft.stdout).toMatch(/failed +belongs to shipping.*It took 1 of.*estimate by Rehearsal/s);
  expect(await readFile(`${folder}/report.xml`, "utf8")).toMatch(/Rehearsal's estimate\)" tests="2" failures="1"/);
});

test("Ctrl-C cancels the test on the server, and the report does not read as a pass", async () => {
  const { api, cli, model } = await arrange();
  const folder = await folderOf({});
  await api.triggers.addCases({ ref, cases: fire("slow") });
  const running = cli("triggers", "--json", "--junit", `${folder}/report.xml`);
  await expect.poll(() => model.requests.length, { timeout: 30_000 }).toBe(3);
  running.child.kill("SIGINT");
  const { status, json } = await running;
  expect([status, json().code]).toEqual([1, "CANCELLED"]);
  expect((await api.tests.list({ ref })).items).toMatchObject([{ status: "cancelled" }]);
  expect(await readFile(`${folder}/report.xml`, "utf8")).toContain('<error message="The test was cancelled.">');
});

test("test behaviour fails on an unmet check, and says which", async () => {
  const { api, cli } = await arrange();
  const folder = await folderOf({});
  const evals = ["money", "hello"].map((prompt, at) => ({ id: at + 1, prompt, checks: { activates: "refunds" } }));
  const publishWith = (evals) =>
    publish(api, "support", {
      "refunds/SKILL.md": skillText("refunds"),
      "refunds/evals/evals.json": JSON.stringify({ evals }),
    });
  await publishWith(evals);
  const failing = await cli("behaviour", "--compare", "--junit", `${folder}/report.xml`);
  expect(failing.status).toBe(1);
  expect(failing.stdout).toMatch(
    /passed +1: money\nfailed +2: hello\n +\[failed\].*refunds.*no skill.*1 passed, 1 failed/s,
  );
  expect(await readFile(`${folder}/report.xml`, "utf8")).toMatch(/tests="2" failures="1".*name="2: hello".*<failure /s);

  await publishWith(evals.slice(0, 1));
  const passing = await cli("behaviour", "--json");
  expect(passing.status).toBe(0);
  expect(passing.json()).toMatchObject({ passed: 1, failed: 0, errored: 0, arms: [{ arm: "candidate" }] });
});
