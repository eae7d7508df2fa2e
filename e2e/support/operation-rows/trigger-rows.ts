export function triggerRows({ testRuns }) {
  const skill = { ref: "support/refunds" };
  const target = { name: "helpdesk", skill: "support/refunds", runs: 1 };
  return [
    ["triggers.cases", "reader", skill],
    ["triggers.addCases", "user", { ...skill, cases: [{ query: "Money back", shouldTrigger: true }] }],
    ["triggers.deleteCases", "writer", { ...skill, ids: ["another"] }],
    ["triggers.draftCases", "user", target],
    ["triggers.run", "user", target],
    ["triggers.result", "user", { id: testRuns.trigger }],
    ["improve.start", "user", target],
    ["improve.result", "user", { id: testRuns.improve }],
  ];
}
