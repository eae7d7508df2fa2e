import { z } from "zod";
import { operation } from "@/lib/platform/operation/operation";
import { idInput } from "../../conversations/find-conversation";
import { onTestRun, readResults } from "../find-test-run";
import { describeTestRun, testRunSchema } from "../test-run-schema";
import { coverageSchema } from "../triggers/neighbours";
import { type Candidate, candidateSchema, choiceSchema } from "./choose-description";

export const getImprovement = operation({
  route: { method: "GET", path: "/test-runs/{id}/improvement", summary: "The descriptions tried so far, and the best" },
  input: idInput,
  output: z.object({
    run: testRunSchema,
    runs: z.number(),
    neighbours: coverageSchema,
    candidates: z.array(candidateSchema).describe("The current description first"),
    choice: choiceSchema.nullable().describe("Null unless it has completed"),
  }),
  permission: onTestRun("improve"),
  async handler({ context: { db }, subject: row }) {
    const { runs, neighbours } = JSON.parse(row.options);
    const candidates = await readResults<Candidate>(db, row.id);
    return { run: describeTestRun(row), runs, neighbours, candidates, choice: JSON.parse(row.summary ?? "null") };
  },
});
