export function behaviourRows({ testRuns }) {
  return [
    ["behaviour.cases", "reader", { ref: "support/refunds" }],
    ["behaviour.run", "user", { name: "helpdesk", skill: "support/refunds", grader: "main" }],
    ["behaviour.result", "user", { id: testRuns.behaviour }],
  ];
}
