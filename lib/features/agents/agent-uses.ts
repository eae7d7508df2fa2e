import { z } from "zod";
import type { Transaction } from "@/lib/platform/db/database";
import { insertRows } from "@/lib/platform/db/insert-rows";
import { type Actor, can, permissionsOn } from "@/lib/platform/operation/actor";
import type { Context } from "@/lib/platform/operation/context";
import { splitToolName } from "../integrations/tool-name";
import { knowledgeTarget } from "../knowledge/knowledge-target";
import { parseSkillRef } from "../skills/skill-ref";
import { type AgentDefinition, bindingsOf, sourceNamesOf } from "./agent-definition";
import { wholeOf } from "./whole-repository";

export const agentUseSchema = z.object({ agent: z.string(), draft: z.boolean(), live: z.boolean() });
export type AgentUse = z.infer<typeof agentUseSchema>;

export const modelTarget = (name: string) => `model:${name}`;
export const integrationTarget = (name: string) => `integration:${name}`;
export const configTarget = (integration: string, name: string) => `config:${integration}/${name}`;

export async function recordUses(tx: Transaction, agentId: string, live: boolean, { steps }: AgentDefinition) {
  const targets = steps.flatMap((step) => [
    modelTarget(step.model),
    ...step.skills.map(({ ref }) => parseSkillRef(ref).skill),
    ...sourceNamesOf(step).map(knowledgeTarget),
    ...bindingsOf(step).flatMap(([tool, config]) => {
      const { integration } = splitToolName(tool);
      return config ? [integrationTarget(integration), configTarget(integration, config)] : [];
    }),
  ]);
  await tx.agentUse.deleteMany({ where: { agentId, live } });
  await insertRows(
    tx,
    "AgentUse",
    [...new Set(targets)].map((target) => ({ agentId, live, target })),
  );
}

/** By target, the agents that use it, among those that the actor may see. */
export async function agentsUsing({ db, actor }: Context, targets: string[]): Promise<Map<string, AgentUse[]>> {
  const rows = await db.agentUse.findMany({
    where: { target: { in: targets } },
    include: { agent: { select: { name: true } } },
  });
  const visible = rows.filter(({ agentId }) => permissionsOn(actor, "agent", agentId).length > 0);
  const users = new Map<string, Map<string, AgentUse>>();
  for (const { target, live, agent } of visible) {
    const byAgent = users.get(target) ?? new Map<string, AgentUse>();
    const use = byAgent.get(agent.name) ?? { agent: agent.name, draft: false, live: false };
    users.set(target, byAgent.set(agent.name, { ...use, [live ? "live" : "draft"]: true }));
  }
  const byName = (a: AgentUse, b: AgentUse) => a.agent.localeCompare(b.agent);
  return new Map([...users].map(([target, byAgent]) => [target, [...byAgent.values()].sort(byName)]));
}

/** The same by skill ID, counting the drafts that attach the skill's whole repository. */
export async function agentsUsingSkills(context: Context, skills: { id: string; repositoryId: string }[]) {
  const wholes = [...new Set(skills.map(({ repositoryId }) => wholeOf(repositoryId)))];
  const [direct, whole] = await Promise.all([
    agentsUsing(
      context,
      skills.map(({ id }) => id),
    ),
    agentsUsing(context, wholes),
  ]);
  return new Map(
    skills.map(({ id, repositoryId }) => {
      const byAgent = new Map(direct.get(id)?.map((use) => [use.agent, use]));
      for (const use of whole.get(wholeOf(repositoryId)) ?? [])
        byAgent.set(use.agent, { ...use, ...byAgent.get(use.agent), draft: true });
      return [id, [...byAgent.values()]];
    }),
  );
}

/** Drafts name models and configs, so whoever took such a name would be sent those agents' prompts and calls. */
export async function isAwaitedByOthers(tx: Transaction, actor: Actor, target: string): Promise<boolean> {
  const uses = await tx.agentUse.findMany({ where: { target } });
  return uses.some(({ agentId }) => !can(actor, "edit", "agent", agentId));
}
