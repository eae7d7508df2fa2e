import { z } from "zod";
import { listChecks } from "@/lib/engine/evals/behaviour/checks";
import { operation } from "@/lib/platform/operation/operation";
import { onSkill, skillRefInput } from "../../skills/find-skill";
import { snapshotOfVersion } from "../../skills/stored-version";
import { caseHeadSchema } from "./behaviour-schema";
import { readCases } from "./read-cases";

export const listBehaviourCases = operation({
  route: { method: "GET", path: "/skills/{ref}/behaviour-cases", summary: "The cases in a version's evals/evals.json" },
  input: skillRefInput,
  output: z.object({
    exists: z.boolean().describe("Whether the version has the file"),
    problems: z.array(z.string()).describe("No case runs until these are fixed"),
    cases: z.array(
      caseHeadSchema.extend({
        files: z.array(z.string()),
        checks: z.array(z.string()),
        assertions: z.array(z.string()).describe("What a model grades"),
        canned: z.array(z.string()).describe("The tools whose results it gives"),
      }),
    ),
  }),
  permission: onSkill("read"),
  async handler({ context, subject: { version } }) {
    const { hash, cases, problems } = await readCases(snapshotOfVersion(context.db, version));
    return {
      exists: hash !== null,
      problems,
      cases: cases.map(({ id, name, prompt, files, checks, assertions }) => ({
        ...{ id, name, prompt, assertions },
        files: files.map(({ path }) => path),
        checks: listChecks(checks).map(({ text }) => text),
        canned: Object.keys(checks.canned),
      })),
    };
  },
});
