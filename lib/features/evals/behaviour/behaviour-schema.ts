import { z } from "zod";
import type { Attempt } from "@/lib/engine/evals/behaviour/attempt-schema";

export const caseHeadSchema = z.object({ id: z.string(), name: z.string().nullable(), prompt: z.string() });

export const armSchema = z.object({
  arm: z.enum(["candidate", "current", "none"]),
  version: z.number().nullable(),
  withheld: z.string().nullable().describe("Why this version was not offered to the model"),
});

export type Arm = z.infer<typeof armSchema>;

/** A behaviour run's `options`. */
export interface BehaviourOptions {
  grader: string;
  arms: Arm[];
}

export interface StoredAttempt {
  /** The case's place in the file. */
  position: number;
  head: z.infer<typeof caseHeadSchema>;
  arm: Arm["arm"];
  /** Of the skills whose text the attempt may hold. */
  repositoryIds: string[];
  attempt: Attempt;
}
