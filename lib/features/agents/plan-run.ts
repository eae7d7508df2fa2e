import type { RunEvent } from "@/lib/engine/runtime/events";
import type { AgentRow } from "@/lib/platform/db/rows";
import type { WorkspaceView } from "@/lib/platform/operation/context";
import type { Platform } from "@/lib/platform/platform";
import type { Variant } from "../conversations/variant-schema";
import type { ResolvedAgent } from "./resolve-agent";
import { faultsOfBindings } from "./resolve-step";
import { resolveVariant } from "./resolve-variant";
import { runtimeStep } from "./runtime-step";

export type RunPlan = ReturnType<typeof plan>;

const plans = new WeakMap<ResolvedAgent, RunPlan>();

/** All that a run needs of an agent. It is made once per resolution, so a turn does no per-skill work. */
export async function planRun(view: WorkspaceView, agent: AgentRow, release: number | null, variant?: Variant | null) {
  const resolved = await resolveVariant(view, agent, release, variant);
  const made = plans.get(resolved) ?? plan(view.platform, resolved, release === null ? undefined : agent.id);
  plans.set(resolved, made);
  return made;
}

function plan(platform: Platform, { definition, steps }: ResolvedAgent, releaseOf?: string) {
  const repositoryIds = steps.flatMap(({ cards }) => cards.flatMap(({ skill }) => skill?.repository.id ?? []));
  return {
    steps: steps.map((step) => runtimeStep(platform, step, releaseOf)),
    limits: definition.limits,
    toolNames: new Set(
      steps
        .flatMap(({ tools, cards }) => [...tools, ...cards.flatMap(({ bindings }) => bindings)])
        .map(({ tool }) => tool),
    ),
    /** By step, then by the name that events use. */
    attached: new Map(
      steps.map(({ step, cards }) => [step.name, new Map(cards.map((card) => [card.skill?.name, card]))]),
    ),
    repositoryIds: JSON.stringify([...new Set(repositoryIds)]),
    notices: steps.flatMap(({ step, tools }) =>
      faultsOfBindings(tools).map(({ tool, message }): RunEvent => {
        return { type: "notice", step: step.name, message: `The direct tool ${tool} is not offered. ${message}` };
      }),
    ),
  };
}
