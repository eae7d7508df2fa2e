import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import type { ApiClient } from "@/lib/api/client";
import { connect } from "../connect";
import { defineCommand } from "../define-command";
import { causeOf, Failure } from "../failure";
import { parseLimit } from "../first-items";
import { followTest, reportTest, type TestOptions, withTestOptions } from "../follow-test";
import type { JunitCase } from "../junit";
import { count, oneLine, print } from "../output";
import { printTable } from "../print-table";

type Result = Awaited<ReturnType<ApiClient["triggers"]["result"]>>;
type Case = Omit<Result["cases"][number], "shouldTrigger"> & { expected: string };

export const testTriggers = withTestOptions(
  defineCommand(
    "triggers",
    "Test which prompts activate a skill, beside the step's other skills",
    "skillyard test triggers helpdesk --skill support/refunds@3",
    "skillyard test triggers helpdesk --skill support/refunds --cases triggers.json --junit report.xml",
  ),
)
  .option("--cases <file>", "[{query, should_trigger}], in place of the saved cases and the neighbours' prompts")
  .option("--runs <count>", "trials of each prompt (default: 3)", parseLimit)
  .action(async (name: string, options: TestOptions & { cases?: string; runs?: number }) => {
    const { skill, step, allowWrites, runs } = options;
    const given = options.cases === undefined ? undefined : await readCases(options.cases);
    const { api } = await connect();
    const id = await followTest(api, () => api.triggers.run({ name, skill, step, allowWrites, runs, cases: given }));
    const result = await api.triggers.result({ id });
    const { run, totals, cases, neighbourCases, neighbours, matrix } = result;

    const own = cases.map((each) => ({ ...each, expected: each.shouldTrigger ? "should fire" : "should not fire" }));
    const theirs = neighbourCases.map((each) => ({
      ...{ ...each, query: each.query ?? "(hidden)" },
      expected: `belongs to ${each.owner}`,
    }));
    await reportTest(options, {
      run,
      summary: summarise(result),
      fields: { ...totals, cases, neighbourCases, neighbours, matrix },
      cases: [...own, ...theirs].map((each) => toJunit(skill, each)),
      printDetails: () => printCases([...own, ...theirs.filter(({ status }) => status !== "passed")]),
    });
  });

async function readCases(file: string) {
  const { decodeText } = await import("@/lib/engine/skill-format/decode-text");
  const { FILE_TOO_LARGE, readTriggerCases, TRIGGER_LIMITS } = await import(
    "@/lib/engine/evals/triggers/trigger-cases"
  );
  try {
    const bytes = await buffer(createReadStream(file, { end: TRIGGER_LIMITS.fileBytes }));
    if (bytes.length > TRIGGER_LIMITS.fileBytes) throw new Error(FILE_TOO_LARGE);
    return readTriggerCases(decodeText(bytes));
  } catch (error) {
    throw new Failure("BAD_CASES", `${file} could not be read. ${await causeOf(error)}`);
  }
}

function summarise({ totals, neighbours }: Result): string {
  const own = `${totals.passed} passed, ${totals.failed} failed, ${totals.errored} errored.`;
  if (!neighbours) return own;
  const errored = totals.neighboursErrored > 0 ? `, and ${totals.neighboursErrored} errored` : "";
  const taken = `It took ${totals.taken} of its neighbours' ${count(neighbours.prompts, "prompt")}${errored}.`;
  return [own, ...(neighbours.prompts > 0 ? [taken] : []), ...neighbours.notes].join(" ");
}

const winners = ({ instead }: Case) => instead.map(({ skill, count }) => `${skill} (${count})`).join(", ");

function printCases(cases: Case[]): void {
  const rows = cases.map((each) => [
    each.status,
    each.expected,
    `${each.fired}/${each.trials}`,
    winners(each) || "-",
    each.query,
  ]);
  printTable([["RESULT", "PROMPT", "FIRED", "INSTEAD", "TEXT"], ...rows], { fit: true });
  for (const error of new Set(cases.map(({ error }) => error))) if (error) print(`Error: ${oneLine(error)}`);
}

function toJunit(skill: string, each: Case): JunitCase {
  const instead = winners(each) && ` Instead: ${winners(each)}.`;
  const output = `It fired in ${each.fired} of ${count(each.trials, "trial")}.${instead}`;
  const problem = { kind: each.error ? "error" : "failure", message: each.error ?? output } as const;
  return {
    group: skill,
    name: `${each.expected}: ${each.query}`,
    ...(each.status === "passed" ? { output } : { problem }),
  };
}
