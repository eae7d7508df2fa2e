import { z } from "zod";
import { permissionsOn } from "@/lib/platform/operation/actor";
import type { Context } from "@/lib/platform/operation/context";
import { labelFollowed, sourcesOf } from "../agents/agent-definition";
import { resolveAgent } from "../agents/resolve-agent";
import { resolveBinding } from "../agents/resolve-binding";
import { resolveSource } from "../agents/resolve-source";
import type { Card, ResolvedStep } from "../agents/resolve-step";
import { wholeOf } from "../agents/whole-repository";

export const impactSchema = z.object({
  attachments: z.array(
    z.object({
      agent: z.string(),
      step: z.string(),
      /** In the live release, as opposed to the draft. */
      live: z.boolean(),
      /** The label that it follows. Null when it is pinned. */
      follows: z.string().nullable(),
      /** The version that it uses now. */
      version: z.number().nullable(),
      effect: z.enum(["stays", "moves", "withheld"]),
      /** Why it would be withheld. */
      reasons: z.array(z.string()),
      canEdit: z.boolean(),
    }),
  ),
  /** Agents that the caller may not see are counted, never named. */
  hidden: z.object({ agents: z.number(), withheldLive: z.number() }),
});

export type Impact = z.infer<typeof impactSchema>;

/** Pointing labels at a version, or blocking one. */
export type Proposal =
  { labels: string[]; version: number; requiredTools: string[]; knowledge: string[] } | { block: number };

/** Where a skill is attached, and what a proposal would do to each attachment. */
export async function impactOf(context: Context, skillId: string, proposal?: Proposal): Promise<Impact> {
  const all = (await unsafeAttachmentsOf(context, skillId)).map(({ agent, live, step, card }) => {
    const permissions = permissionsOn(context.actor, "agent", agent.id);
    const place = { agent: agent.name, step: step.step.name, live, follows: labelFollowed(card.attachment) };
    const access = { visible: permissions.length > 0, canEdit: permissions.includes("edit") };
    return { ...place, ...access, version: card.version?.number ?? null, ...effectOn(step, card, proposal) };
  });
  const hidden = all.filter(({ visible }) => !visible);
  const countAgents = (attachments: typeof all) => new Set(attachments.map(({ agent }) => agent)).size;
  return {
    attachments: all.filter(({ visible }) => visible),
    hidden: {
      agents: countAgents(hidden),
      withheldLive: countAgents(hidden.filter(({ live, effect }) => live && effect === "withheld")),
    },
  };
}

export async function unsafeAttachmentsOf(context: Context, skillId: string) {
  const skill = await context.db.skill.findUnique({ where: { id: skillId }, select: { repositoryId: true } });
  const uses = await context.db.agentUse.findMany({
    where: { target: { in: [skillId, wholeOf(skill?.repositoryId ?? "")] } },
    distinct: ["agentId", "live"],
    include: { agent: true },
    orderBy: [{ agent: { name: "asc" } }, { live: "desc" }],
  });
  const attachments = [];
  for (const { agent, live } of uses) {
    for (const step of (await resolveAgent(context, agent, live ? agent.liveRelease : null)).steps) {
      for (const card of step.cards) if (card.skill?.id === skillId) attachments.push({ agent, live, step, card });
    }
  }
  return attachments;
}

function effectOn(
  { scope }: ResolvedStep,
  { attachment, version, bindings, sources }: Card,
  proposal: Proposal | undefined,
) {
  const outcome = (effect: Impact["attachments"][number]["effect"], reasons: string[] = []) => ({ effect, reasons });
  if (!proposal) return outcome("stays");
  if ("block" in proposal) {
    return version?.number === proposal.block
      ? outcome("withheld", ["It uses the blocked version."])
      : outcome("stays");
  }
  const label = labelFollowed(attachment);
  if (!label || !proposal.labels.includes(label) || version?.number === proposal.version) return outcome("stays");
  const reasons = proposal.requiredTools.flatMap((tool) => {
    const config = attachment.bindings[tool];
    return config
      ? (resolveBinding(scope, tool, config, true).fault?.message ?? [])
      : `${tool} is required, and not bound.`;
  });
  const chosen = new Map(sourcesOf(attachment));
  for (const name of proposal.knowledge) {
    const { fault } = resolveSource(scope, name, chosen.get(name) ?? null, true);
    if (fault) reasons.push(fault.message);
  }
  // A card that is red already is not this change's doing.
  const broken = [...bindings, ...sources].some(({ fault }) => fault);
  return reasons.length > 0 && !broken ? outcome("withheld", [...new Set(reasons)]) : outcome("moves");
}
