import { z } from "zod";

export const faultSchema = z.object({
  code: z.enum([
    "model_missing",
    "model_key_missing",
    "placeholder_unknown",
    "skill_unavailable",
    "version_missing",
    "version_blocked",
    "version_unapproved",
    "tests_not_passed",
    "agent_not_allowed",
    "part_not_shared",
    "skill_name_clash",
    "integration_missing",
    "config_not_chosen",
    "config_missing",
    "config_unreachable",
    "config_clash",
    "credential_missing",
    "credential_rejected",
    "tool_not_offered",
    "source_not_chosen",
    "source_missing",
  ]),
  message: z.string(),
});

/** A fault, with where in the agent it is. */
export const problemSchema = faultSchema.extend({
  step: z.string(),
  skill: z.string().optional(),
  tool: z.string().optional(),
  knowledge: z.string().optional().describe("A knowledge source, by the name that the skill has for it"),
  link: z.string().optional().describe("The path of the studio's page where it is settled"),
});

export type Fault = z.infer<typeof faultSchema>;
export type Problem = z.infer<typeof problemSchema>;
