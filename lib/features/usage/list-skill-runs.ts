import { z } from "zod";
import { operation } from "@/lib/platform/operation/operation";
import { findRuns, runPageSchema, runPagingInput } from "../runs/find-runs";
import { onSkill, skillRefInput } from "../skills/find-skill";
import { OUTCOMES } from "./outcomes";

export const listSkillRuns = operation({
  route: {
    method: "GET",
    path: "/skills/{ref}/runs",
    summary: "The runs behind a version's usage count, among those that you may see",
  },
  input: skillRefInput.extend({ outcome: z.enum(OUTCOMES), ...runPagingInput.shape }),
  output: runPageSchema,
  permission: onSkill("read"),
  handler: ({ context, input: { outcome, limit, cursor }, subject: { skill, version } }) =>
    findRuns(context, { skill: { skillId: skill.id, version: version.number, outcome }, limit, cursor }),
});
