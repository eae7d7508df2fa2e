import { z } from "zod";
import type { Trial } from "./run-trial";

const PASSING_RATE = 0.5;

export const scoreSchema = z.object({
  status: z.enum(["passed", "failed", "errored"]),
  fired: z.number().describe("The trials in which the tested skill activated"),
  trials: z.number().describe("Those that gave an answer, so not the errors"),
  rate: z.number().nullable().describe("Null when every trial was an error"),
  errors: z.number(),
  error: z.string().nullable().describe("The first"),
  instead: z
    .array(z.object({ skill: z.string(), count: z.number() }))
    .describe("The skills that activated in the trials in which the tested one did not, most often first"),
});
export type Score = z.infer<typeof scoreSchema>;

export const matrixSchema = z.object({
  columns: z.array(z.string().nullable()).describe("The skill that activated. The last, null, is none"),
  rows: z.array(
    z.object({
      expected: z.string().nullable().describe("Null for the tested skill's should-not-fire prompts"),
      trials: z.number(),
      counts: z.array(z.number()).describe("By column. A trial that activated two skills counts for both"),
    }),
  ),
});

export const firesOften = ({ rate }: Pick<Score, "rate">) => rate !== null && rate >= PASSING_RATE;

/** How `skill` did on one prompt. */
export function scoreTrials(skill: string, shouldTrigger: boolean, all: Trial[]): Score {
  const answered = all.filter(({ error }) => error === undefined);
  const missed = answered.filter(({ activated }) => !activated.includes(skill));
  const fired = answered.length - missed.length;
  const rate = answered.length > 0 ? fired / answered.length : null;
  const errors = all.length - answered.length;
  const winners = missed.flatMap(({ activated }) => activated);
  return {
    status: errors > 0 ? "errored" : firesOften({ rate }) === shouldTrigger ? "passed" : "failed",
    ...{ fired, trials: answered.length, rate, errors },
    error: all.find(({ error }) => error !== undefined)?.error ?? null,
    instead: [...new Set(winners)]
      .map((skill) => ({ skill, count: winners.filter((name) => name === skill).length }))
      .sort((a, b) => b.count - a.count),
  };
}

/** Trials by the skill that was expected and the one that activated. The tested skill leads, and errors are left out. */
export function confusionMatrix(
  skill: string,
  prompts: { expected: string | null; trials: Trial[] }[],
): z.infer<typeof matrixSchema> {
  const trials = prompts.flatMap(({ expected, trials }) =>
    trials.flatMap(({ activated, error }) => (error === undefined ? { expected, activated } : [])),
  );
  const names = trials.flatMap(({ expected, activated }) => [expected ?? skill, ...activated]);
  const columns = [...new Set([skill, ...names.sort()]), null];
  const rows = columns.flatMap((expected) => {
    const row = trials.filter((trial) => trial.expected === expected);
    const counts = columns.map(
      (name) =>
        row.filter(({ activated }) => (name === null ? activated.length === 0 : activated.includes(name))).length,
    );
    return row.length > 0 ? { expected, trials: row.length, counts } : [];
  });
  return { columns, rows };
}
