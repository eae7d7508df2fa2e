export function knowledgeRows(_arranged) {
  const source = { name: "handbook" };
  return [
    ["knowledge.list", "stranger"],
    ["knowledge.create", "stranger", { name: "mine" }],
    ["knowledge.update", "manager", { ...source, description: "Changed" }],
    ["knowledge.upload", "manager", { params: source, body: new File(["Notes"], "notes.md") }],
    ["knowledge.delete", "manager", source],
  ];
}
