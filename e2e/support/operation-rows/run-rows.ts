export function runRows({ runId, conversationId }) {
  const agent = { name: "helpdesk" };
  return [
    ["runs.start", "reader", { ...agent, message: "/refunds Hi" }],
    ["runs.callTool", "user", { ...agent, step: "answer", tool: "activate_skill", input: { name: "refunds" } }],
    ["runs.list", "stranger", {}],
    ["runs.follow", "user", { id: runId }],
    ["runs.get", "user", { id: runId }],
    ["runs.share", "manager", { id: runId, shared: false }],
    ["runs.watch", "user", { id: runId }],
    ["runs.request", "user", { id: runId, seq: 3 }],
    ["runs.stop", "manager", { id: runId }],
    ["runs.answer", "owner", { id: runId, callId: "call_0_0", approve: true }],
    ["conversations.list", "reader", agent],
    ["conversations.get", "user", { id: conversationId }],
    ["conversations.offer", "user", agent],
    ["conversations.delete", "owner", { id: conversationId }],
    ["settings.retention", "admin"],
    ["settings.previewRetention", "admin", { traceDays: 30 }],
    ["settings.setRetention", "admin", { traceDays: 30 }],
  ];
}
