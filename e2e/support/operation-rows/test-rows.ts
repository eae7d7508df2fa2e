export function testRows({ testRuns }) {
  return [
    ["tests.list", "reader", { ref: "support/refunds" }],
    ["tests.get", "user", { id: testRuns.trigger }],
    ["tests.cancel", "manager", { id: testRuns.trigger }],
  ];
}
