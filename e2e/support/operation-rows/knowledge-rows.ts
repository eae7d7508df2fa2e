export function knowledgeRows(_arranged) {
  const source = { name: "handbook" };
  const document = { ...source, document: "leave.md" };
  return [
    ["knowledge.list", "stranger"],
    ["knowledge.create", "stranger", { name: "mine" }],
    ["knowledge.update", "manager", { ...source, description: "Changed" }],
    ["knowledge.upload", "manager", { params: source, body: new File(["Notes"], "notes.md") }],
    ["knowledge.get", "user", source],
    ["knowledge.search", "user", { ...source, q: "leave" }],
    ["knowledge.passages", "user", document],
    ["knowledge.download", "user", document],
    ["knowledge.deleteDocument", "manager", document],
    ["knowledge.delete", "manager", source],
  ];
}
