import { useQueryStates } from "nuqs";
import { formatSkillRef } from "@/lib/features/skills/skill-ref";
import { runFilterParams } from "./run-address";

/** The filters in the URL, and the same as the API takes them. */
export function useRunFilters() {
  const [values, set] = useQueryStates(runFilterParams);
  const { agent, skill, version, outcome, release, status } = values;
  const input = {
    agent: agent || undefined,
    skill: skill ? formatSkillRef({ skill, at: version }) : undefined,
    outcome: skill && outcome ? outcome : undefined,
    // The server reads a number from it, or says what is wrong with it.
    release: (release || undefined) as "draft" | "any" | undefined,
    status: status ?? undefined,
  };
  return { values, set, input, any: Object.values(input).some(Boolean) };
}

export type RunFilters = ReturnType<typeof useRunFilters>;
