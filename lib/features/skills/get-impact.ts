import { operation } from "@/lib/platform/operation/operation";
import { flagSchema } from "../field-schemas";
import { onSkill, skillRefInput } from "./find-skill";
import { impactOf, impactSchema } from "./impact";
import { labelSchema } from "./skill-ref";
import { knowledgeOf, requiredToolsOf } from "./stored-version";

export const getImpact = operation({
  route: {
    method: "GET",
    path: "/skills/{ref}/impact",
    summary: "Where a skill is attached, and what a label move or a block would do",
  },
  input: skillRefInput.extend({
    label: labelSchema.optional().describe("As if this label were promoted or rolled back to this version"),
    block: flagSchema.optional().describe("As if this version were blocked"),
  }),
  output: impactSchema,
  permission: onSkill("read"),
  handler({ context, input: { label, block }, subject: { skill, version } }) {
    const move = label
      ? {
          labels: [label],
          version: version.number,
          requiredTools: requiredToolsOf(version),
          knowledge: knowledgeOf(version),
        }
      : undefined;
    return impactOf(context, skill.id, block ? { block: version.number } : move);
  },
});
