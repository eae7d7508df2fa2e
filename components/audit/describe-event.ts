import { handleText } from "@/components/shell/handle-text";
import { formatCount, formatList } from "@/components/ui/format";
import { type AuditEvent, changesOf } from "./audit-event";

/** Stands for the subject's name while a sentence is put together. */
const NAME = "\0";

const NOUNS = new Map([
  ["key", "API key"],
  ["draft", "skill draft"],
  ["user", "account"],
  ["knowledge", "knowledge source"],
]);

const REFUSALS = [
  ["signedOut", "request without a sign-in", "requests without a sign-in"],
  ["badKeys", "invalid API key", "invalid API keys"],
  ["failedSignIns", "failed sign-in", "failed sign-ins"],
  ["badLinks", "invalid link", "invalid links"],
] as const;

/** `draft_saved` and `baseUrl` as words. */
export const inWords = (name: string) =>
  /^\w+$/.test(name)
    ? name
        .replace(/([a-z])([A-Z])/g, "$1 $2")
        .replaceAll("_", " ")
        .toLowerCase()
    : name;

export const labelOf = (field: string) => inWords(field).replace(/^./, (first) => first.toUpperCase());

export const whoText = (handle: unknown) => handleText(String(handle)).replace(/^team:/, "the team ");

function sharing(event: AuditEvent, it: string): string {
  const [only, ...others] = Object.entries(changesOf(event));
  if (!only || others.length > 0) return `changed who has access to ${it}`;
  const [grantee, { after }] = only;
  return after ? `gave ${whoText(grantee)} the ${after} role on ${it}` : `removed ${whoText(grantee)} from ${it}`;
}

function predicate(event: AuditEvent, own: boolean): string {
  const { action, detail } = event;
  const [kind = "", verb = ""] = action.split(".");
  const noun = NOUNS.get(kind) ?? inWords(kind);
  const it = own ? `this ${noun}` : `the ${noun} ${NAME}`;
  const of = own ? "" : ` of ${NAME}`;
  const { version, message, label, from, to, reason } = detail;
  switch (action) {
    case "skill.published":
      return `published version ${version}${of}${message ? `: “${message}”` : ""}`;
    case "skill.promoted":
      return from
        ? `moved “${label}”${of} from version ${from} to version ${version}`
        : `put “${label}” on version ${version}${of}`;
    case "skill.rolled_back":
      return `rolled “${label}”${of} back from version ${from} to version ${version}`;
    case "skill.approval_requested":
      return `asked for approval to put “${label}” on version ${version}${of}`;
    case "skill.request_approved":
    case "skill.request_rejected":
    case "skill.request_withdrawn": {
      const decided = verb.replace("request_", "").replace("withdrawn", "withdrew");
      return `${decided} the request to put “${label}” on version ${version}${of}`;
    }
    case "skill.blocked":
      return `blocked version ${version}${of}: “${reason}”`;
    case "skill.unblocked":
    case "skill.exported":
      return `${verb} version ${version}${of}`;
    case "skill.renamed":
      return `renamed ${it} from ${from} to ${to}`;
    case "skill.moved":
      return `moved ${it} to ${to ? `the repository ${to}` : "another repository"}`;
    case "skill.restored":
      return `restored ${it} from the archive`;
    case "skill.downloaded":
      return `downloaded ${detail.path} from version ${version}${of}`;
    case "skill.activated":
      return `ran the agent ${detail.agent}, which activated ${version ? `version ${version}` : "a draft"}${of}`;
    case "repository.skill_moved_out":
      return `moved the skill ${detail.skill} out of ${it}`;
    case "repository.exported":
      return `exported ${formatCount(Number(detail.skills), "skill")} from ${it}`;
    case "agent.draft_saved":
      return detail.restoredRelease
        ? `restored release ${detail.restoredRelease} into the draft of ${it}`
        : `edited the draft of ${it}`;
    case "agent.draft_conflicted":
    case "draft.conflicted":
      return `made an edit to ${it} that clashed with another, and was kept aside`;
    case "agent.released":
      return `made release ${detail.release} of ${it} live${message ? `: “${message}”` : ""}`;
    case "agent.rolled_back":
      return `rolled ${it} ${Number(detail.release) < Number(from) ? "back" : "forward"} from release ${from} to release ${detail.release}`;
    case "agent.tool_called":
      return `called ${detail.tool} from the tool form of ${it}`;
    case "agent.call_approved":
    case "agent.call_denied":
      return `${verb.replace("call_", "")} a call to ${detail.tool} by ${it}`;
    case "agent.run_stopped":
      return `stopped a run of ${it}`;
    case "agent.conversation_deleted":
      return `deleted a conversation with ${it}`;
    case "draft.saved":
      return `edited ${it}`;
    case "draft.file_uploaded":
      return `uploaded a file to ${it}`;
    case "draft.downloaded":
      return `downloaded a file from ${it}`;
    case "knowledge.document_added":
      return `added ${detail.document} to ${it}`;
    case "knowledge.document_replaced":
      return `replaced ${detail.document} in ${it}`;
    case "knowledge.document_deleted":
    case "knowledge.document_downloaded":
      return `${verb.replace("document_", "")} ${detail.document} from ${it}`;
    case "source.imported":
      return `imported from ${it}`;
    case "user.signed_in":
    case "user.signed_out":
      return inWords(verb);
    case "user.invited":
    case "user.deactivated":
    case "user.reactivated":
      return `${verb} ${NAME}`;
    case "user.joined":
      return "joined the workspace";
    case "user.link_issued":
      return `made a link for ${NAME} to set a password`;
    case "user.sso_linked":
      return `linked ${NAME} to single sign-on`;
    case "user.view_started":
    case "user.view_stopped":
      return `${verb.replace("view_", "")} viewing the studio as ${NAME}`;
    case "team.member_added":
      return `added ${whoText(detail.member)} to ${it}`;
    case "team.member_removed":
      return `removed ${whoText(detail.member)} from ${it}`;
    case "access.requested":
      return `asked for the ${detail.role} role on ${NAME}`;
    case "access.request_granted":
    case "access.request_declined":
      return `${verb.replace("request_", "")} the request by ${whoText(detail.requester)} for the ${detail.role} role on ${NAME}`;
    case "workspace.set_up":
      return "set up the workspace";
    case "audit.exported":
      return `exported the audit log as ${detail.format === "csv" ? "CSV" : "JSON Lines"}`;
    case "access.refused":
      return `was refused ${NAME}, and told: ${reason}`;
    case "access.anonymous_refusals":
      return `turned away ${formatList(REFUSALS.flatMap(([key, one, many]) => (detail[key] ? formatCount(Number(detail[key]), one, many) : [])))}`;
  }
  if (verb === "shared") return sharing(event, it);
  if (verb === "handed_over") return `handed ${it} over to ${whoText(changesOf(event).owner?.after)}`;
  const { isAdmin } = changesOf(event);
  if (isAdmin) return isAdmin.after ? `made ${NAME} a workspace admin` : `took the workspace admin role from ${NAME}`;
  const fields = Object.keys(changesOf(event)).map((field) => inWords(field).replace(/^sealed /, ""));
  if (verb === "updated" && fields.length > 0 && fields.length <= 3)
    return `changed the ${formatList(fields)} of ${it}`;
  // Actions are `noun.verb` or `noun.object_verb`, in the past tense.
  const words = verb.split("_");
  if (words.length === 1 || words[0]?.endsWith("ed")) return `${words.join(" ")} ${it}`;
  return `${words.pop()} the ${words.join(" ")} of ${it}`;
}

/** What the actor did, around the subject's name. On a thing's own page it is "this skill", and goes unnamed. */
export function describeEvent(event: AuditEvent, own = false): { start: string; name: string; end: string } {
  const [start = "", ...rest] = predicate(event, own)
    .replace(/(?<![.?!”])$/, ".")
    .split(NAME);
  return { start, name: rest.length > 0 ? event.subject.replace(/^(user|service):/, "") : "", end: rest.join("") };
}
