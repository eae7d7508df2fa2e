import { z } from "zod";
import { unattendedStep } from "@/lib/engine/evals/unattended-step";
import { hashText } from "@/lib/engine/runtime/hash-text";
import type { AgentRow } from "@/lib/platform/db/rows";
import { badRequest, conflict } from "@/lib/platform/errors";
import { can, missingPermission } from "@/lib/platform/operation/actor";
import type { Context } from "@/lib/platform/operation/context";
import { on } from "../access/named-resources";
import { type Attachment, bindingsOf } from "../agents/agent-definition";
import { resolveAgent, resolveStored } from "../agents/resolve-agent";
import { faultsOfCard, type ResolvedStep } from "../agents/resolve-step";
import { runtimeStep } from "../agents/runtime-step";
import { handleSchema } from "../field-schemas";
import { onSkill } from "../skills/find-skill";
import { formatSkillRef } from "../skills/skill-ref";
import { requiredToolsOf } from "../skills/stored-version";

export const testTargetInput = z.object({
  name: handleSchema.describe("The agent, whose draft gives the model, the instructions and the other skills"),
  skill: handleSchema.describe("The version to test. It need not be attached"),
  step: handleSchema.optional().describe("By default the first step that has the skill, or else the last step"),
  allowWrites: z.boolean().default(false).describe("Really call tools that may write. Needs use on their configs"),
});

export type TestTarget = Awaited<ReturnType<typeof findTestTarget>>;

export const onTestTarget = { name: "agent.test, and repository.use for the skill", check: findTestTarget };

async function findTestTarget(context: Context, input: z.infer<typeof testTargetInput>) {
  const agent = await on("agent", "test").check(context, input);
  const { skill, version } = await onSkill("use").check(context, { ref: input.skill });
  const { steps, definition } = await resolveAgent(context, agent, null);
  const base = input.step
    ? steps.find(({ step }) => step.name === input.step)
    : (steps.find(({ cards }) => cards.some((card) => card.skill?.id === skill.id)) ?? steps.at(-1));
  if (!base) throw badRequest(`The agent "${agent.name}" has no step "${input.step}".`);

  /** The step with this version of the skill, or without the skill. */
  async function stepWith(tested: typeof version | null) {
    const resolved = await withVersion(context, agent, base as ResolvedStep, skill, tested);
    if (input.allowWrites) demandConfigs(context, resolved);
    return { resolved, step: unattendedStep(runtimeStep(context.platform, resolved), input.allowWrites) };
  }
  const { resolved, step } = await stepWith(version);
  const faults = resolved.cards.flatMap((card) => (card.skill?.id === skill.id ? faultsOfCard(card) : []));
  if (faults.length > 0) {
    throw conflict(
      `${skill.ref} would be withheld in "${agent.name}", so it cannot be tested there. ${faults[0]?.message}`,
    );
  }
  return {
    agent,
    skill,
    version,
    base,
    resolved,
    step,
    stepWith,
    limits: definition.limits,
    allowWrites: input.allowWrites,
  };
}

async function withVersion(
  context: Context,
  agent: AgentRow,
  { step, cards }: ResolvedStep,
  skill: { id: string; repositoryId: string },
  version: { number: number; requiredTools: string } | null,
): Promise<ResolvedStep> {
  const attached = cards.find((card) => card.skill?.id === skill.id)?.attachment;
  const skills: Attachment[] = cards.flatMap(({ attachment }) => (attachment === attached ? [] : attachment));
  if (version) {
    // A tool that the step already has needs no new choice, and gives the skill no new reach.
    const inStep = new Map(bindingsOf(step));
    const known = Object.fromEntries(requiredToolsOf(version).map((tool) => [tool, inStep.get(tool) ?? null]));
    const ref = formatSkillRef({ skill: skill.id, at: version.number });
    skills.push({ preload: false, ...attached, ref, bindings: { ...known, ...attached?.bindings } });
  }
  const definition = { description: "", suggestedPrompts: [], steps: [{ ...step, skills }] };
  const { steps } = await resolveStored(context, agent, null, { definition, alsoReaches: skill.repositoryId });
  return steps[0] as ResolvedStep;
}

function demandConfigs({ actor }: Context, { tools, cards }: ResolvedStep): void {
  for (const { bound } of [...tools, ...cards.flatMap(({ bindings }) => bindings)]) {
    if (bound && !can(actor, "use", "config", bound.config.id)) {
      throw missingPermission("use", "config", `${bound.integration.name}/${bound.config.name}`);
    }
  }
}

/** Changes with all that decides which skill a step's model chooses. */
export function settingOf({ step, model, cards }: ResolvedStep): string {
  const skills = cards.map((card) =>
    [card.skill?.id, card.version?.digest, card.attachment.preload, faultsOfCard(card).length > 0].join(" "),
  );
  return hashText(
    JSON.stringify([model?.provider, model?.model, step.instructions, step.catalogBudget, skills.sort()]),
  );
}
