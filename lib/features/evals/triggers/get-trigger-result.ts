import { z } from "zod";
import { confusionMatrix, matrixSchema, scoreSchema } from "@/lib/engine/evals/triggers/score-trials";
import { can } from "@/lib/platform/operation/actor";
import type { Context } from "@/lib/platform/operation/context";
import { operation } from "@/lib/platform/operation/operation";
import { idInput } from "../../conversations/find-conversation";
import { onTestRun, readResults } from "../find-test-run";
import { describeTestRun, testRunSchema } from "../test-run-schema";
import { coverageSchema, type Owner } from "./neighbours";
import type { TriggerOptions } from "./run-triggers";
import { judgePrompts, type TriedPrompt } from "./try-prompts";

export const getTriggerResult = operation({
  route: { method: "GET", path: "/test-runs/{id}/triggers", summary: "A trigger test's results so far" },
  input: idInput,
  output: z.object({
    run: testRunSchema,
    skill: z.string().describe("Its name in the step"),
    runs: z.number(),
    totals: z.object({
      passed: z.number().describe("This, `failed` and `errored` count the skill's own cases"),
      failed: z.number(),
      errored: z.number(),
      taken: z.number().describe("The neighbours' prompts that the skill took"),
      neighboursErrored: z.number(),
    }),
    cases: z.array(scoreSchema.extend({ query: z.string(), shouldTrigger: z.boolean() })),
    neighbourCases: z.array(
      scoreSchema.extend({
        query: z.string().nullable().describe("Null when you may not read the neighbour"),
        owner: z.string().describe("The neighbour that it should fire"),
        ownerFired: z.number(),
        shared: z.boolean().describe("It is a should-fire case of the tested skill too"),
        taken: z.boolean(),
      }),
    ),
    neighbours: coverageSchema.nullable().describe("Null when the run was given its cases, and skipped the neighbours"),
    matrix: matrixSchema,
  }),
  permission: onTestRun("trigger"),
  async handler({ context, subject: row }) {
    const options: TriggerOptions = JSON.parse(row.options);
    const tried = (await readResults<TriedPrompt>(context.db, row.id)).sort((a, b) => a.place - b.place);
    const { cases, neighbourCases, totals } = judgePrompts(options.skill, tried);
    const mayRead = await readableOwners(context, neighbourCases);
    const expectations = tried.flatMap(({ shouldTrigger, owners, trials }) => [
      ...(shouldTrigger === null ? [] : [{ expected: shouldTrigger ? options.skill : null, trials }]),
      ...owners.map(({ name }) => ({ expected: name, trials })),
    ]);
    return {
      ...{ run: describeTestRun(row), ...options, totals, cases },
      neighbourCases: neighbourCases.map(({ owner, ...each }) => ({
        ...{ ...each, owner: owner.name },
        // A provider's error may quote the prompt.
        ...(!mayRead(owner) && { query: null, error: each.error && "A trial ended in an error." }),
      })),
      matrix: confusionMatrix(options.skill, expectations),
    };
  },
});

/** By where each skill is now, since its cases move with it. */
async function readableOwners({ db, actor }: Context, cases: { owner: Owner }[]) {
  const ids = [...new Set(cases.map(({ owner }) => owner.id))];
  const skills = await db.skill.findMany({ where: { id: { in: ids } }, select: { id: true, repositoryId: true } });
  const homes = new Map(skills.map(({ id, repositoryId }) => [id, repositoryId]));
  return ({ id, repositoryId }: Owner) => can(actor, "read", "repository", homes.get(id) ?? repositoryId);
}
