import { LRUCache } from "lru-cache";
import type { AgentRow } from "@/lib/platform/db/rows";
import { badRequest, forbidden } from "@/lib/platform/errors";
import { can, demand } from "@/lib/platform/operation/actor";
import type { Context, WorkspaceView } from "@/lib/platform/operation/context";
import { on } from "../access/named-resources";
import type { Variant } from "../conversations/variant-schema";
import { formatSkillRef } from "../skills/skill-ref";
import { type ResolvedAgent, resolveAgent, resolveStored } from "./resolve-agent";

const variants = new WeakMap<ResolvedAgent, LRUCache<string, ResolvedAgent>>();

/** The agent with a tester's model, skill versions or single step in place of its own. */
export async function resolveVariant(
  view: WorkspaceView,
  agent: AgentRow,
  release: number | null,
  variant?: Variant | null,
): Promise<ResolvedAgent> {
  const base = await resolveAgent(view, agent, release);
  if (!variant) return base;
  const known = variants.get(base) ?? new LRUCache({ max: 8 });
  variants.set(base, known);
  const key = JSON.stringify([variant.model, variant.versions, variant.step]);
  let resolved = known.get(key);
  if (!resolved) {
    const model = variant.model ? await view.db.model.findUnique({ where: { name: variant.model } }) : null;
    resolved = await resolveStored(view, agent, release, { definition: vary(base, variant), alsoReaches: model?.id });
    known.set(key, resolved);
  }
  return resolved;
}

function vary({ definition, steps }: ResolvedAgent, { model, versions = {}, step: only }: Variant) {
  const wanted = new Map(Object.entries(versions));
  return {
    ...definition,
    steps: steps
      .filter(({ step }) => only === undefined || step.name === only)
      .map(({ step, cards }) => ({
        ...step,
        model: model ?? step.model,
        skills: cards.map(({ attachment, skill }) => {
          const at = skill && wanted.get(skill.name);
          return at ? { ...attachment, ref: formatSkillRef({ skill: skill.id, at }) } : attachment;
        }),
      })),
  };
}

/** Running an agent gives its own parts and nothing more, so what replaces them takes the tester's own grants. */
export async function demandVariant(context: Context, agent: AgentRow, release: number | null, variant: Variant) {
  const { actor, db } = context;
  demand(actor, "test", "agent", agent.name, agent);
  if (variant.model) await on("model", "use").check(context, { name: variant.model });
  const { steps } = await resolveAgent(context, agent, release);
  if (variant.step !== undefined && !steps.some(({ step }) => step.name === variant.step)) {
    throw badRequest(`The agent "${agent.name}" has no step "${variant.step}".`);
  }
  if (variant.outputs && variant.step === undefined) throw badRequest("`outputs` are for running one `step` alone.");
  const attached = steps.flatMap(({ cards }) => cards.flatMap(({ skill }) => skill ?? []));
  for (const [name, number] of Object.entries(variant.versions ?? {})) {
    const skills = attached.filter((skill) => skill.name === name);
    if (skills.length === 0) throw badRequest(`No skill named "${name}" is attached to "${agent.name}".`);
    for (const { id, repository } of skills) {
      if (!can(actor, "use", "repository", repository.id)) {
        throw forbidden(`Running another version of "${name}" needs the "use" permission on its repository.`);
      }
      if (!(await db.skillVersion.count({ where: { skillId: id, number } }))) {
        throw badRequest(`The skill "${name}" has no version ${number}.`);
      }
    }
  }
}
