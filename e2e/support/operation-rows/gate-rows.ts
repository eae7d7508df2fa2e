export function gateRows(_arranged) {
  const agent = { name: "helpdesk" };
  return [
    ["gates.ofVersion", "reader", { ref: "support/refunds" }],
    ["gates.agentPolicy", "user", agent],
    ["gates.setAgentPolicy", "manager", { ...agent, requireTests: false }],
    ["overlap.inCatalog", "stranger", { name: "returns", description: "Takes goods back." }],
    ["overlap.inStep", "user", { ...agent, step: "answer", skill: "support/refunds" }],
  ];
}
