export function runRows({ runId, conversationId, input }) {
  const agent = { name: "helpdesk" };
  return [
    ["runs.start", "reader", { ...agent, message: "/refunds Hi" }],
    ["runs.callTool", "user", { ...agent, step: "answer", tool: "activate_skill", input: { name: "refunds" } }],
    ["runs.list", "stranger", {}],
    ["runs.get", "user", { id: runId }],
    ["runs.share", "manager", { id: runId, shared: false }],
    ["runs.watch", "user", { id: runId }],
    ["runs.request", "user", { id: runId, seq: 3 }],
    ["runs.upload", "reader", { params: agent, body: new File(["Notes"], "notes.md") }],
    ["runs.readFile", "user", { id: runId, hash: input.files[0].hash }],
    ["runs.downloadFile", "user", { id: runId, hash: input.files[0].hash }],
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
