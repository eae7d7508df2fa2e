import { z } from "zod";
import { type Attempt, attemptSchema } from "@/lib/engine/evals/behaviour/attempt-schema";
import { usageSchema } from "@/lib/engine/runtime/events";
import { addUsage } from "@/lib/engine/runtime/usage";
import { conflict } from "@/lib/platform/errors";
import { can } from "@/lib/platform/operation/actor";
import { operation } from "@/lib/platform/operation/operation";
import { idInput } from "../../conversations/find-conversation";
import { onTestRun, readResults } from "../find-test-run";
import { describeTestRun, testRunSchema } from "../test-run-schema";
import { armSchema, type BehaviourOptions, caseHeadSchema, type StoredAttempt } from "./behaviour-schema";

const countsSchema = z.object({ passed: z.number(), failed: z.number(), errors: z.number(), ungraded: z.number() });

const caseResultSchema = caseHeadSchema.extend({
  attempts: z.array(
    attemptSchema.extend({
      arm: armSchema.shape.arm,
      hidden: z.boolean().describe("The texts are left out, since they may quote a skill that you may not read"),
    }),
  ),
});

export const getBehaviourResult = operation({
  route: { method: "GET", path: "/test-runs/{id}/behaviour", summary: "A behaviour run's results so far" },
  input: idInput,
  output: z.object({
    run: testRunSchema,
    grader: z.string(),
    graderUsage: usageSchema,
    arms: z.array(
      armSchema.extend({ cases: countsSchema, verdicts: countsSchema, usage: usageSchema, milliseconds: z.number() }),
    ),
    cases: z.array(caseResultSchema).describe("In the file's order, each with the attempts that have ended"),
  }),
  permission: onTestRun(),
  async handler({ context: { db, actor }, subject: row }) {
    if (row.kind !== "behaviour") throw conflict(`The test run "${row.id}" is of the kind "${row.kind}".`);
    const { grader, arms }: BehaviourOptions = JSON.parse(row.options);
    const placeOf = (stored: StoredAttempt) => arms.findIndex(({ arm }) => arm === stored.arm);
    const results = await readResults<StoredAttempt>(db, row.id);
    results.sort((a, b) => a.position - b.position || placeOf(a) - placeOf(b));

    const cases = new Map<number, z.infer<typeof caseResultSchema>>();
    for (const { position, head, arm, repositoryIds, attempt } of results) {
      const hidden = repositoryIds.some((id) => !can(actor, "read", "repository", id));
      const attempts = [
        ...(cases.get(position)?.attempts ?? []),
        { ...(hidden ? withoutTexts(attempt) : attempt), arm, hidden },
      ];
      cases.set(position, { ...head, attempts });
    }
    return {
      run: describeTestRun(row),
      grader,
      graderUsage: addUsage(results.map(({ attempt }) => attempt.graderUsage)),
      arms: arms.map((arm) => ({
        ...arm,
        ...totalsOf(results.flatMap((result) => (result.arm === arm.arm ? result.attempt : []))),
      })),
      cases: [...cases.values()],
    };
  },
});

/** A model can repeat a skill's text in anything that it writes, and a grader can quote that. */
function withoutTexts(attempt: Attempt): Attempt {
  return {
    ...attempt,
    error: attempt.error && "The turn did not finish.",
    verdicts: attempt.verdicts.map((verdict) => ({ ...verdict, reason: "", evidence: [] })),
    reply: "",
    calls: [],
    files: [],
  };
}

function totalsOf(attempts: Attempt[]) {
  return {
    cases: countsOf(attempts),
    verdicts: countsOf(attempts.flatMap(({ verdicts }) => verdicts)),
    usage: addUsage(attempts.map(({ usage }) => usage)),
    milliseconds: attempts.reduce((sum, { milliseconds }) => sum + milliseconds, 0),
  };
}

function countsOf(judged: Pick<Attempt, "outcome">[]): z.infer<typeof countsSchema> {
  const count = (outcome: Attempt["outcome"]) => judged.filter((each) => each.outcome === outcome).length;
  return { passed: count("passed"), failed: count("failed"), errors: count("error"), ungraded: count("ungraded") };
}
