export function gateRows(_arranged) {
  const agent = { name: "helpdesk" };
  return [
    ["gates.ofVersion", "reader", { ref: "support/refunds" }],
    ["gates.agentPolicy", "user", agent],
    ["gates.setAgentPolicy", "manager", { ...agent, requireTests: false }],
  ];
}
