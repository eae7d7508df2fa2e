import { estimateTokens } from "@/lib/engine/estimate-tokens";
import { SkillIndex } from "@/lib/engine/search/skill-index";
import { hashText } from "./hash-text";
import { catalogText, SEARCH_CATALOG_TEXT, skillText } from "./prompt-wording";
import { placeholdersIn, replacePlaceholders } from "./step-placeholders";
import { defineTool } from "./tool-definition";
import type { RuntimeStep } from "./types";

export type CompiledStep = ReturnType<typeof compile>;

const compiled = new WeakMap<RuntimeStep, CompiledStep>();

/** All the work that grows with a step's skills, done once. */
export function compileStep(step: RuntimeStep): CompiledStep {
  const result = compiled.get(step) ?? compile(step);
  compiled.set(step, result);
  return result;
}

function compile(step: RuntimeStep) {
  const skills = step.skills.toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const invocable = skills.filter((skill) => skill.modelInvocable && !skill.preload);
  const wholeCatalog = invocable.length > 0 ? catalogText(invocable) : "";
  const overBudget = estimateTokens(wholeCatalog) > step.catalogBudget;
  const catalog = overBudget ? SEARCH_CATALOG_TEXT : wholeCatalog;
  const attached = [...skills, ...step.withheld].map((skill) => skill.name).sort();
  const skillTokens = new Map(skills.map((each) => [each.id, each.bodyTokens + estimateTokens(skillText(each, ""))]));
  const tools = new Map([...skills.flatMap((skill) => skill.tools), ...step.tools].map((tool) => [tool.name, tool]));
  const toolTokens = [...tools.values()].map((tool) => defineTool(tool).tokens);

  return {
    byId: new Map(skills.map((skill) => [skill.id, skill])),
    byName: new Map(skills.map((skill) => [skill.name, skill])),
    withheld: new Map(step.withheld.map((skill) => [skill.name, skill])),
    preloaded: skills.filter((skill) => skill.preload),
    manual: skills.filter((skill) => !skill.modelInvocable && !skill.preload),
    /** The skills that the model may activate. */
    invocable,
    /** Those of them that the system prompt lists. */
    listed: overBudget ? [] : invocable,
    overBudget,
    catalog,
    listing: hashText(catalog),
    /** Changes with a draft edit, and stays when a label moves. */
    setup: hashText(JSON.stringify([step.instructions, attached, overBudget, catalog === ""])),
    instructions: replacePlaceholders(
      step.instructions,
      (name) => `[the step_output of ${JSON.stringify(name)}, which comes with the latest message]`,
    ),
    placeholders: placeholdersIn(step.instructions),
    skillTokens,
    /** The tokens of every skill and outside tool together. */
    allTokens: [...skillTokens.values(), ...toolTokens].reduce((sum, tokens) => sum + tokens, 0),
    search: (step.skillIndex ?? new SkillIndex()).searchOf(invocable),
  };
}
