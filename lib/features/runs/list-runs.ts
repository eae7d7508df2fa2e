import { z } from "zod";
import { badRequest } from "@/lib/platform/errors";
import type { Context } from "@/lib/platform/operation/context";
import { operation } from "@/lib/platform/operation/operation";
import { on } from "../access/named-resources";
import { handleSchema, versionNumberSchema } from "../field-schemas";
import { findSkill, onSkill } from "../skills/find-skill";
import { parseSkillRef } from "../skills/skill-ref";
import { OUTCOMES } from "../usage/outcomes";
import { findRuns, runPageSchema, runPagingInput } from "./find-runs";
import { runStatusSchema } from "./run-summary";

export const listRuns = operation({
  route: {
    method: "GET",
    path: "/runs",
    summary: "List your own runs and those of the agents that you may test, newest first",
  },
  input: runPagingInput.extend({
    agent: handleSchema.optional(),
    skill: handleSchema.optional().describe("`repository/name` for any version, or with `@3` or `@production`"),
    outcome: z
      .enum(OUTCOMES)
      .optional()
      .describe("What became of that skill. Without it, the runs in which it was active"),
    release: z
      .union([z.enum(["draft", "any"]), versionNumberSchema], 'Must be a release\'s number, "any" or "draft"')
      .optional(),
    status: runStatusSchema.optional(),
  }),
  output: runPageSchema,
  permission: {
    name: "signed in; agent.run and repository.read for what a filter names",
    async check(context: Context, { agent, skill }: { agent?: string; skill?: string }) {
      return {
        agentId: agent && (await on("agent", "run").check(context, { name: agent })).id,
        skill: skill ? await findVersions(context, skill) : undefined,
      };
    },
  },
  async handler({ context, input: { outcome, ...query }, subject: { agentId, skill } }) {
    if (outcome && !skill) throw badRequest("An outcome needs a skill: it says what became of that skill in a run.");
    return findRuns(context, { ...query, agentId, skill: skill && { ...skill, outcome: outcome ?? "active" } });
  },
});

async function findVersions(context: Context, ref: string) {
  if (parseSkillRef(ref).at === null) return { skillId: (await findSkill(context, "read", ref)).id };
  const { skill, version } = await onSkill("read").check(context, { ref });
  return { skillId: skill.id, version: version.number };
}
