import { zipOf } from "./api-helpers";
import { refundsSkill } from "./helpdesk-scenario";
import { agentRows } from "./operation-rows/agent-rows";
import { behaviourRows } from "./operation-rows/behaviour-rows";
import { gateRows } from "./operation-rows/gate-rows";
import { integrationRows } from "./operation-rows/integration-rows";
import { knowledgeRows } from "./operation-rows/knowledge-rows";
import { runRows } from "./operation-rows/run-rows";
import { scriptRows } from "./operation-rows/script-rows";
import { searchRows } from "./operation-rows/search-rows";
import { testRows } from "./operation-rows/test-rows";
import { triggerRows } from "./operation-rows/trigger-rows";

/**
 * Each operation, the least rank that may call it, and its input. `owner` is who started the conversation, `requester`
 * who asked for the review, and `browser` an admin with a cookie.
 * Rows run in order, so what deletes a thing comes after what needs it.
 */
export function operationTable(arranged) {
  const { person, invited, requestId, ids, keyId, skillDraft, source } = arranged;
  const agent = { name: "helpdesk" };
  const repository = { kind: "repository", id: ids.repository };
  const skill = { ref: "support/refunds" };
  const config = { integration: "crm", name: "prod" };
  return [
    ["people.me", "stranger"],
    ["people.saveServiceAccount", "admin", { name: "another" }],
    ["people.invite", "admin", { email: "invited@example.com" }],
    ["people.account", "stranger"],
    ["people.rename", "stranger", { name: "Another" }],
    // No key may, whoever's it is.
    ["people.changePassword", "browser", { current: person.password, password: "a new password" }],
    ["people.list", "admin"],
    ["people.resetLink", "admin", invited],
    ["people.setAdmin", "admin", { ...invited, isAdmin: true }],
    ["people.holdings", "admin", invited],
    ["people.deactivate", "admin", invited],
    ["people.reactivate", "admin", invited],
    ["teams.list", "admin"],
    ["teams.save", "admin", { name: "another" }],
    ["teams.setMembers", "admin", { name: "another", members: [] }],
    ["teams.delete", "admin", { name: "another" }],
    ["keys.list", "stranger"],
    ["keys.create", "admin", { name: "key", serviceAccount: "reader" }],
    ["keys.revoke", "admin", { id: keyId }],
    ["access.grants", "manager", repository],
    ["access.grantees", "manager", repository],
    ["access.grant", "manager", { ...repository, to: "everyone" }],
    ["access.impact", "manager", { ...repository, to: "everyone" }],
    ["access.revoke", "manager", { ...repository, to: "everyone" }],
    ["access.explain", "reader", repository],
    ["access.rightsOf", "admin", { userId: invited.id }],
    ["access.whoCanFix", "stranger", { kind: "repository", name: "support" }],
    ["access.request", "reader", { kind: "repository", name: "support" }],
    ["access.requests", "stranger"],
    ["access.decide", "manager", { id: ids.accessRequest, grant: false }],
    ["access.viewAs", "browser", { userId: ids.requester }],
    ["access.stopViewing", "stranger"],
    ["audit.list", "admin", {}],
    ["audit.filters", "admin"],
    ["audit.export", "admin", {}],
    ["audit.verify", "admin", {}],
    ["audit.activity", "writer", { kind: "agent", id: ids.agent }],
    ["sample.token", "stranger"],
    ["repositories.list", "stranger"],
    ["repositories.create", "stranger", { name: "mine" }],
    ["repositories.update", "manager", { name: "support", description: "Changed" }],
    ["repositories.export", "reader", { name: "support" }],
    ["repositories.previewExport", "reader", { name: "support" }],
    ["skills.export", "reader", skill],
    ["skills.list", "stranger", {}],
    ["skills.filters", "stranger"],
    ["skills.get", "reader", skill],
    ["skills.versions", "reader", skill],
    ["skills.activity", "reader", skill],
    ["skills.readFile", "reader", { ...skill, path: "SKILL.md" }],
    ["skills.downloadFile", "reader", { ...skill, path: "SKILL.md" }],
    [
      "skills.import",
      "writer",
      { params: { repository: "support" }, query: {}, body: new File([zipOf(refundsSkill())], "a.zip") },
    ],
    ["skills.promote", "writer", { ...skill, label: "staging" }],
    ["repositories.policy", "reader", { name: "support" }],
    ["repositories.setPolicy", "manager", { name: "support", requireApproved: false }],
    ["review.list", "stranger"],
    ["review.get", "reader", { id: requestId }],
    // The writer asked for the admin's version, and the browser's is the only other person.
    ["review.withdraw", "requester", { id: requestId }],
    ["review.approve", "browser", { id: requestId, digest: "another", from: null }],
    ["review.reject", "browser", { id: requestId, comment: "No" }],
    ["skills.diff", "reader", skill],
    ["skills.labels", "reader", skill],
    ["skills.impact", "reader", skill],
    ["skills.usage", "reader", skill],
    ["skills.runs", "reader", { ...skill, outcome: "advertised" }],
    ["skills.rollBack", "writer", { ...skill, label: "staging" }],
    ["skills.block", "writer", { ref: "support/refunds@1", reason: "Wrong" }],
    // A publisher's, in a repository with no protected label.
    ["skills.unblock", "manager", skill],
    ["skills.movePins", "writer", { ...skill, agents: ["helpdesk"] }],
    ["skills.archive", "writer", { ...skill, archived: false }],
    ["skills.move", "manager", { ...skill, repository: "support" }],
    ["skills.delete", "manager", skill],
    ["repositories.delete", "manager", { name: "support" }],
    ["drafts.list", "stranger"],
    ["drafts.create", "writer", { repository: "support", name: "another" }],
    ["drafts.open", "writer", skill],
    ["drafts.get", "writer", skillDraft],
    ["drafts.readFile", "writer", { ...skillDraft, ...skillDraft.files[0] }],
    ["drafts.downloadFile", "writer", { ...skillDraft, ...skillDraft.files[0] }],
    ["drafts.uploadFile", "writer", { params: skillDraft, body: new File(["Notes"], "notes.md") }],
    ["drafts.save", "writer", skillDraft],
    ["drafts.kept", "writer", skillDraft],
    ["drafts.review", "writer", skillDraft],
    ["drafts.try", "writer", skillDraft],
    ["drafts.publish", "writer", { ...skillDraft, digest: "another" }],
    ...scriptRows(arranged),
    ["drafts.discard", "writer", skillDraft],
    ["skills.rename", "writer", { ...skill, name: "refunds" }],
    ["sources.list", "stranger", {}],
    ["sources.import", "writer", { repository: "support", source: { kind: "well-known", url: source.url } }],
    ["sources.check", "writer", { id: source.id }],
    [
      "sources.update",
      "writer",
      { id: source.id, expect: "stale", skills: [{ path: "leave/SKILL.md", latestVersion: 1 }] },
    ],
    ["sources.setToken", "writer", { id: source.id, token: null }],
    ["sources.delete", "writer", { id: source.id }],
    ...knowledgeRows(arranged),
    ...integrationRows(arranged),
    ...agentRows(arranged),
    ...runRows(arranged),
    ...triggerRows(arranged),
    ...behaviourRows(arranged),
    ...gateRows(arranged),
    ...searchRows(arranged),
    ...testRows(arranged),
    ["agents.delete", "manager", agent],
    ["models.delete", "manager", { name: "main" }],
    ["configs.delete", "manager", config],
    ["integrations.delete", "admin", { name: "crm" }],
    ["grants.replace", "manager", { kind: "repository", id: ids.repository, grants: [] }],
    ["sample.install", "admin"],
  ];
}
