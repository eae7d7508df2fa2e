export function agentRows({ draft }) {
  const agent = { name: "helpdesk" };
  return [
    ["agents.list", "stranger"],
    ["agents.create", "stranger", { name: "mine" }],
    ["agents.get", "reader", agent],
    ["agents.rebind", "user", { integration: "crm", name: "prod", from: "gone" }],
    ["agents.check", "user", agent],
    ["agents.preview", "user", { ...agent, step: "answer" }],
    ["agents.keptDrafts", "writer", agent],
    ["agents.saveDraft", "writer", { ...agent, draft }],
    ["agents.previewRelease", "writer", agent],
    ["agents.release", "writer", agent],
    ["agents.releases", "user", agent],
    ["agents.getRelease", "user", { ...agent, number: 1 }],
    ["agents.previewRollback", "writer", { ...agent, to: 1 }],
    ["agents.rollBack", "writer", { ...agent, to: 1 }],
    ["agents.restoreRelease", "writer", { ...agent, number: 1 }],
    ["manifests.apply", "writer", { documents: [{ kind: "Agent", ...agent, ...draft }] }],
  ];
}
