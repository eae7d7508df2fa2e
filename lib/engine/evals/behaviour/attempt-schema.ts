import { z } from "zod";
import { usageSchema } from "@/lib/engine/runtime/events";
import { verdictSchema } from "./verdict";

/** One case, run once. */
export const attemptSchema = z.object({
  outcome: verdictSchema.shape.outcome,
  error: z.string().nullable().describe("Why the turn did not finish. It then has no verdicts"),
  verdicts: z.array(verdictSchema),
  reply: z.string(),
  activated: z.array(z.string()),
  calls: z.array(
    z.object({
      name: z.string(),
      input: z.string(),
      output: z.string().describe("Empty where it was a skill's own text"),
      isError: z.boolean(),
      canned: z.boolean().describe("The tool was not called"),
    }),
  ),
  files: z.array(z.object({ path: z.string(), size: z.number(), text: z.string().nullable() })),
  usage: usageSchema,
  graderUsage: usageSchema,
  milliseconds: z.number().describe("Without the grading"),
});

export type Attempt = z.infer<typeof attemptSchema>;
