import { z } from "zod";

export const verdictSchema = z.object({
  text: z.string().describe("What was expected, in a sentence"),
  by: z.enum(["check", "grader"]),
  outcome: z
    .enum(["passed", "failed", "error", "ungraded", "skipped"])
    .describe("`ungraded`: Rehearsal cannot grade. `skipped`: it asks for the skill, which this arm lacks"),
  reason: z.string(),
  evidence: z.array(z.string()).describe("Quotes from the reply, the calls or the files"),
});

export type Verdict = z.infer<typeof verdictSchema>;
export type Finding = Pick<Verdict, "outcome" | "reason" | "evidence">;

/** One failure is certain whatever else is unknown. */
export function outcomeOf(verdicts: Verdict[]): Verdict["outcome"] {
  const gravestFirst = ["failed", "error", "ungraded", "passed"] as const;
  return gravestFirst.find((outcome) => verdicts.some((verdict) => verdict.outcome === outcome)) ?? "skipped";
}
