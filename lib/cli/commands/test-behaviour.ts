import type { ApiClient } from "@/lib/api/client";
import { connect } from "../connect";
import { defineCommand, parseName } from "../define-command";
import { followTest, reportTest, type TestOptions, withTestOptions } from "../follow-test";
import type { JunitCase } from "../junit";
import { oneLine, print } from "../output";
import { printTable } from "../print-table";

type Result = Awaited<ReturnType<ApiClient["behaviour"]["result"]>>;
type Attempt = Result["cases"][number]["attempts"][number];

const JUNIT_KINDS = { failed: "failure", error: "error", ungraded: "skipped", skipped: "skipped" } as const;

export const testBehaviour = withTestOptions(
  defineCommand(
    "behaviour",
    "Run the cases in a skill's evals/evals.json",
    "skillyard test behaviour helpdesk --skill support/refunds@3 --junit report.xml",
  ),
)
  .option("--grader <model>", "the model that grades assertions, in place of the step's", parseName)
  .option("--compare", "also run the attached version and no skill, which do not change the verdict")
  .action(async (name: string, options: TestOptions & { grader?: string; compare?: boolean }) => {
    const { skill, step, allowWrites, grader, compare = false } = options;
    const { api } = await connect();
    const id = await followTest(api, () => api.behaviour.run({ name, skill, step, allowWrites, grader, compare }));
    const { run, arms, cases } = await api.behaviour.result({ id });

    const judged = cases.flatMap(({ id, name, prompt, attempts }) =>
      attempts.flatMap((attempt) =>
        attempt.arm === "candidate" ? { ...attempt, title: `${id}: ${name ?? prompt}` } : [],
      ),
    );
    const count = (outcome: Attempt["outcome"]) => judged.filter((each) => each.outcome === outcome).length;
    const totals = {
      passed: count("passed"),
      failed: count("failed"),
      errored: count("error"),
      ungraded: count("ungraded"),
    };
    await reportTest(options, {
      run,
      summary: `${totals.passed} passed, ${totals.failed} failed, ${totals.errored} errored, ${totals.ungraded} not graded.`,
      fields: { ...totals, cases, arms },
      cases: judged.map((each) => toJunit(skill, each)),
      printDetails() {
        for (const each of judged) {
          print(each.outcome.padEnd(10) + oneLine(each.title));
          for (const cause of causesOf(each)) print(" ".repeat(10) + oneLine(cause));
        }
        if (compare) printArms(arms);
      },
    });
  });

function causesOf({ error, verdicts }: Attempt): string[] {
  const unmet = verdicts.filter(({ outcome }) => outcome !== "passed");
  return error ? [error] : unmet.map(({ outcome, text, reason }) => `[${outcome}] ${text} ${reason}`.trim());
}

function toJunit(group: string, attempt: Attempt & { title: string }): JunitCase {
  const { title, outcome, reply, milliseconds } = attempt;
  const problem =
    outcome === "passed" ? undefined : { kind: JUNIT_KINDS[outcome], message: causesOf(attempt).join("\n") };
  return { group, name: title, problem, output: reply, seconds: milliseconds / 1000 };
}

function printArms(arms: Result["arms"]): void {
  const rows = arms.map(({ arm, version, cases, usage: { input, output }, milliseconds }) => [
    version === null ? "no skill" : `${arm} (version ${version})`,
    ...[cases.passed, cases.failed, cases.errors],
    input === null || output === null ? "-" : input + output,
    (milliseconds / 1000).toFixed(1),
  ]);
  print("");
  printTable([["WITH", "PASSED", "FAILED", "ERRORED", "TOKENS", "SECONDS"], ...rows]);
}
