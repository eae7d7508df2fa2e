import { countTokens } from "./count-tokens";
import { skillText } from "./prompt-wording";
import type { StepState } from "./step-state";
import type { RuntimeSkill } from "./types";

export interface LoadedSkill {
  skill: RuntimeSkill;
  text: string;
}

export async function loadSkill(skill: RuntimeSkill): Promise<LoadedSkill> {
  return { skill, text: skillText(skill, await skill.readBody()) };
}

export function activateSkill(
  { turn, step, active }: StepState,
  { skill, text }: LoadedSkill,
  by: "model" | "person" | "preload" | "rerun",
  place: "system" | "message" | "result",
): void {
  const { id, name, version } = skill;
  const entry = { kind: "activated", step: step.name, skill: { id, name, version } } as const;
  turn.append(place === "result" ? { ...entry, place } : { ...entry, place, text });
  active.set(id, skill);
  const tools = skill.tools.map((tool) => tool.name);
  turn.emit({ type: "skill.activated", step: step.name, skill: name, version, by, tokens: countTokens(text), tools });
}
