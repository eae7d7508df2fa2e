export function agentRows({ draft }) {
  const agent = { name: "helpdesk" };
  return [
    ["agents.list", "stranger"],
    ["agents.create", "stranger", { name: "mine" }],
    ["agents.get", "reader", agent],
    ["agents.check", "user", agent],
    ["agents.preview", "user", { ...agent, step: "answer" }],
    ["agents.keptDrafts", "writer", agent],
    ["agents.saveDraft", "writer", { ...agent, draft }],
    ["agents.release", "writer", agent],
    ["manifests.apply", "writer", { documents: [{ kind: "Agent", ...agent, ...draft }] }],
  ];
}
