import { useQuery } from "@tanstack/react-query";
import { api } from "@/components/shell/api";
import { refOf, type Skill } from "@/components/skills/skill-address";
import type { Outputs } from "@/lib/api/client";

export type ScriptGrant = Outputs["scripts"]["grants"]["items"][number];

/** What a dialog starts from: nothing but the kind, or a grant to give again. */
export type GrantProposal = Pick<ScriptGrant, "kind"> & Partial<Pick<ScriptGrant, "name" | "config">>;

export function useSkillScripts(skill: Skill) {
  return useQuery(api.scripts.ofSkill.queryOptions({ input: { ref: refOf(skill, skill.version) } }));
}
