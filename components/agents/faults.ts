import type { Fault, Problem } from "@/lib/features/agents/problems";
import { splitToolName } from "@/lib/features/integrations/tool-name";

export const FAULT_TITLES: Record<Fault["code"], string> = {
  model_missing: "No such model",
  model_key_missing: "API key missing",
  placeholder_unknown: "Placeholder cannot be filled",
  skill_unavailable: "Skill unavailable",
  version_blocked: "Version blocked",
  version_missing: "No such version",
  version_unapproved: "Version not approved",
  tests_not_passed: "Tests not passed",
  agent_not_allowed: "Agent not allowed",
  part_not_shared: "Not shared with you",
  skill_name_clash: "Names clash",
  integration_missing: "No such integration",
  config_not_chosen: "No config chosen",
  config_missing: "No such config",
  config_unreachable: "Config unreachable",
  config_clash: "Configs clash",
  credential_missing: "Credential missing",
  credential_rejected: "Credential rejected",
  tool_not_offered: "Tool no longer offered",
  source_not_chosen: "No source chosen",
  source_missing: "No such source",
};

/** Equal for faults that one fix settles. */
export function causeOf({ code, message }: Fault, tool = ""): string {
  return `${code} ${code === "config_not_chosen" ? splitToolName(tool).integration : message}`;
}

/** The jump target that shows a problem. */
export function partWith({ skill, tool, code }: Problem): string {
  return skill ?? (tool ? "direct tools" : code === "placeholder_unknown" ? "instructions" : "model");
}

/** One for each notice on screen: a card's tools that fail for one cause count once. */
export function distinctProblems(problems: Problem[]) {
  return groupBy(problems, (problem) => `${problem.step} ${partWith(problem)} ${causeOf(problem, problem.tool)}`);
}

export function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): [string, [Item, ...Item[]]][] {
  const groups = new Map<string, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return [...groups];
}
