import { z } from "zod";
import { conflict } from "@/lib/platform/errors";
import { operation } from "@/lib/platform/operation/operation";
import { hashTriggerCases, PARTIAL_CASES } from "../cases-hash";
import { TestJobs } from "../test-jobs";
import { onTestTarget, testTargetInput } from "../test-target";
import { type coverageSchema, neighbourPrompts } from "./neighbours";
import { casesSchema, distinctCases, readCases } from "./saved-cases";
import { testedSkill } from "./tested-skill";
import { judgePrompts, mergePrompts, runsSchema, tryPrompts } from "./try-prompts";

export interface TriggerOptions {
  /** Its name when it ran. */
  skill: string;
  runs: number;
  /** Null for cases that were given, and not saved. */
  neighbours: z.infer<typeof coverageSchema> | null;
}

export const runTriggers = operation({
  route: {
    method: "POST",
    path: "/agents/{name}/trigger-tests",
    summary: "Start testing which prompts activate a skill beside a step's other skills",
  },
  input: testTargetInput.extend({
    runs: runsSchema,
    cases: casesSchema
      .optional()
      .describe("In place of the saved cases and the neighbours' prompts. They are not saved, and pass no gate"),
  }),
  output: z.object({ id: z.string() }),
  permission: onTestTarget,
  async handler({ context, input: { runs, cases }, subject: target }) {
    const tested = testedSkill(target);
    const skill = tested.name;
    const own = cases ? distinctCases(skill, cases) : await readCases(context.db, tested.id);
    const neighbours = cases ? null : await neighbourPrompts(context, target, tested);
    const prompts = mergePrompts(own, neighbours?.prompts ?? []);
    if (prompts.length === 0) {
      throw conflict(
        `${target.skill.ref} has no trigger cases, and no neighbour that you may read has any. Add some first.`,
      );
    }
    return context.platform.service(TestJobs).start(context, target, {
      kind: "trigger",
      options: { skill, runs, neighbours: neighbours?.coverage ?? null } satisfies TriggerOptions,
      casesHash: cases || neighbours?.partial ? PARTIAL_CASES : hashTriggerCases(own),
      total: prompts.length * runs,
      async work(bench) {
        const tried = await tryPrompts(bench, { ...target, skill, prompts, runs }, bench.record);
        const { totals } = judgePrompts(skill, tried);
        const { failed, errored, taken, neighboursErrored } = totals;
        return { passed: failed + errored + taken + neighboursErrored === 0, summary: totals };
      },
    });
  },
});
