import type { Actor } from "@/lib/platform/operation/actor";
import type { AuditPage } from "./audit-page";

/** What a skill's readers may see. Other actions, new ones too, may name agents or tell who uses the skill. */
export const SKILL_HISTORY = [
  "skill.published",
  "skill.promoted",
  "skill.trigger_cases_added",
  "skill.trigger_cases_flipped",
  "skill.trigger_cases_deleted",
  "skill.rolled_back",
  "skill.approval_requested",
  "skill.request_approved",
  "skill.request_rejected",
  "skill.request_withdrawn",
  "skill.blocked",
  "skill.unblocked",
  "skill.renamed",
  "skill.moved",
  "skill.archived",
  "skill.restored",
  "skill.deleted",
];

/** What an agent's editors may see. Who it is shared with is for its admins. */
export const AGENT_HISTORY = [
  "agent.created",
  "agent.draft_saved",
  "agent.rolled_back",
  "agent.draft_conflicted",
  "agent.released",
  "agent.tool_called",
  "agent.call_approved",
  "agent.call_denied",
  "agent.run_stopped",
  "agent.conversation_deleted",
];

/** An entry whose `changes` name other things lists their IDs in `mentions`, and shows them only to who sees them all. */
export function withoutHiddenNames(actor: Actor, page: AuditPage): AuditPage {
  if (actor.isAdmin) return page;
  const items = page.items.map(({ detail: { mentions, changes, ...detail }, ...event }) => {
    const changesHidden = Array.isArray(mentions) && mentions.some((id) => !actor.roles.has(id));
    return { ...event, detail: changesHidden ? { ...detail, changesHidden } : { ...detail, changes } };
  });
  return { ...page, items };
}
