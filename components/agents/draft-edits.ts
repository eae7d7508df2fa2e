import type { RunLimits } from "@/lib/engine/runtime/run-limits";
import { replacePlaceholders } from "@/lib/engine/runtime/step-placeholders";
import type { Approval } from "@/lib/engine/runtime/types";
import {
  type AgentDefinition,
  type Attachment,
  DEFAULT_CATALOG_BUDGET,
  type Step,
} from "@/lib/features/agents/agent-definition";
import { outputPlaceholder } from "@/lib/features/agents/placeholder-faults";
import { formatSkillRef, parseSkillRef, type SkillRef } from "@/lib/features/skills/skill-ref";

export type Bindings = Step["tools"];

export const skillIdOf = ({ ref }: { ref: string }) => parseSkillRef(ref).skill;

/** With no limit set there is no `limits`, so that setting one and clearing it leaves the draft as it was. */
export function withLimit(draft: AgentDefinition, limit: keyof RunLimits, value: number | undefined): AgentDefinition {
  const limits = { ...draft.limits, [limit]: value };
  return { ...draft, limits: Object.values(limits).some(Boolean) ? limits : undefined };
}

export function changeStep(draft: AgentDefinition, name: string, change: (step: Step) => Step): AgentDefinition {
  return { ...draft, steps: draft.steps.map((step) => (step.name === name ? change(step) : step)) };
}

export function addStep(draft: AgentDefinition, name: string): AgentDefinition {
  const model = draft.steps.at(-1)?.model ?? "rehearsal";
  const empty = { instructions: "", tools: {}, approvals: {}, skills: [], catalogBudget: DEFAULT_CATALOG_BUDGET };
  return { ...draft, steps: [...draft.steps, { name, model, ...empty }] };
}

/** Instructions that use the step's output keep doing so. */
export function renameStep(draft: AgentDefinition, from: string, to: string): AgentDefinition {
  const renamed = (name: string) => (name === from ? to : name);
  const steps = draft.steps.map((step) => ({
    ...step,
    name: renamed(step.name),
    instructions: replacePlaceholders(step.instructions, (name) => outputPlaceholder(renamed(name))),
  }));
  return { ...draft, steps };
}

/** Puts a removed step back, unless another has taken its name since. */
export function restoreStep(draft: AgentDefinition, step: Step, index: number): AgentDefinition {
  if (draft.steps.some(({ name }) => name === step.name)) throw new Error(`Another step is now named ${step.name}.`);
  return { ...draft, steps: draft.steps.toSpliced(index, 0, step) };
}

export function moveStep(draft: AgentDefinition, from: number, to: number): AgentDefinition {
  const steps = [...draft.steps];
  steps.splice(to, 0, ...steps.splice(from, 1));
  return { ...draft, steps };
}

/** A skill that is attached already keeps its bindings, and takes the new version choice. */
export function attachSkill(step: Step, skill: SkillRef): Step {
  const ref = formatSkillRef(skill);
  const index = step.skills.findIndex((attachment) => skillIdOf(attachment) === skill.skill);
  if (index >= 0) return changeAttachment(step, index, (attachment) => ({ ...attachment, ref }));
  return { ...step, skills: [...step.skills, { ref, preload: false, bindings: {} }] };
}

export function changeAttachment(step: Step, index: number, change: (attachment: Attachment) => Attachment): Step {
  return { ...step, skills: step.skills.map((attachment, at) => (at === index ? change(attachment) : attachment)) };
}

export function bindTools(bindings: Bindings, tools: string[], config: string | null): Bindings {
  return { ...bindings, ...Object.fromEntries(tools.map((tool) => [tool, config])) };
}

export function withoutBinding(bindings: Bindings, name: string): Bindings {
  return Object.fromEntries(Object.entries(bindings).filter(([other]) => other !== name));
}

/** Without an approval the tool has its default, and follows it should a read become a write. */
export function withApproval(step: Step, tool: string, approval: Approval | undefined): Step {
  const { [tool]: _, ...others } = step.approvals;
  return { ...step, approvals: approval ? { ...others, [tool]: approval } : others };
}

/** Settles a clash: wherever the step has bound the tool, it gets this config. */
export function rebindInStep(step: Step, tool: string, config: string): Step {
  const rebind = (bindings: Bindings) => (bindings[tool] ? bindTools(bindings, [tool], config) : bindings);
  const skills = step.skills.map((attachment) => ({ ...attachment, bindings: rebind(attachment.bindings) }));
  return { ...step, tools: rebind(step.tools), skills };
}
