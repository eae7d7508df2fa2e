import type { RuntimeSkill } from "@/lib/engine/runtime/types";
import { conflict } from "@/lib/platform/errors";
import type { TestTarget } from "../test-target";

/** The skill as the step offers it. Refuses one that the model never gets to choose. */
export function testedSkill({ agent, skill, step }: TestTarget): RuntimeSkill {
  const tested = step.skills.find(({ id }) => id === skill.id) as RuntimeSkill;
  if (tested.preload) {
    throw conflict(`${skill.ref} is preloaded in "${agent.name}", so it is always active and has no trigger to test.`);
  }
  if (!tested.modelInvocable) {
    throw conflict(
      `${skill.ref} sets disable-model-invocation, so only /${skill.name} activates it and it has no trigger to test.`,
    );
  }
  return tested;
}

export function demandLanguageModel({ step }: TestTarget, task: string): void {
  if (step.model.provider !== "rehearsal") return;
  throw conflict(`Rehearsal is not a language model, so it cannot ${task}. Give the step "${step.name}" a real model.`);
}
