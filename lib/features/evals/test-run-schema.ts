import { z } from "zod";
import type { TestRunRow } from "@/lib/platform/db/rows";

export const testKindSchema = z.enum(["trigger", "behaviour", "improve"]);
export type TestKind = z.infer<typeof testKindSchema>;

export const testRunSchema = z.object({
  id: z.string(),
  kind: testKindSchema,
  version: z.number(),
  digest: z.string(),
  agent: z.string(),
  step: z.string(),
  model: z.string(),
  estimate: z.boolean().describe("Rehearsal ran it, so it passes no gate"),
  status: z.enum(["running", "completed", "cancelled", "failed"]),
  passed: z.boolean().nullable().describe("Null unless it has completed"),
  error: z.string().nullable(),
  total: z.number(),
  done: z.number(),
  author: z.string(),
  at: z.string(),
});

export function describeTestRun(row: TestRunRow & { agent: { name: string } }): z.infer<typeof testRunSchema> {
  const abandoned = row.status === "running" && row.leaseExpiresAt !== null && row.leaseExpiresAt < new Date();
  const ending = abandoned && { status: "failed", error: "The server stopped during this test. Run it again." };
  return testRunSchema.parse({ ...row, ...ending, agent: row.agent.name, at: row.createdAt.toISOString() });
}
