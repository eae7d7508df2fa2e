import { expect, test } from "vitest";
import { PROMPTS } from "@/e2e/real-model/prompts";
import { collect } from "@/e2e/support/api-helpers";
import { startWorkspace } from "@/e2e/support/test-workspace";

test("the sample starts with its credential missing, checks the token, and follows the server to another port", async () => {
  const workspace = await startWorkspace();
  const { api } = workspace;
  const { agent: name } = await api.sample.install();
  const codes = async () => new Set((await api.agents.check({ name })).problems.map(({ code }) => code));
  expect(await codes()).toEqual(new Set(["credential_missing"]));
  await expect(api.sample.install()).rejects.toThrow("would replace");

  const [{ url }] = (await api.integrations.get({ name: "helpdesk" })).configs;
  const enter = (token) =>
    api.configs.update({ integration: "helpdesk", name: "sample", url, auth: { type: "bearer", token } });
  await enter("a guess");
  expect(await codes()).toEqual(new Set(["credential_rejected"]));
  await enter((await api.sample.token()).token);
  expect(await codes()).toEqual(new Set());

  await workspace.restart();
  const { suggestedPrompts } = await api.agents.get({ name });
  const labelled = [];
  for (const message of suggestedPrompts) {
    const events = await collect(api.runs.start({ name, message, draft: true }));
    const picked = events.find(({ type, by }) => type === "skill.activated" && by === "model");
    labelled.push([message, picked?.skill ?? null]);
  }
  expect(labelled).toEqual(PROMPTS.slice(0, suggestedPrompts.length));

  const [message] = suggestedPrompts;
  const events = await collect(api.runs.start({ name, message, draft: true }));
  expect(events).toContainEqual(expect.objectContaining({ type: "skill.activated", skill: "refunds", by: "model" }));
  const call = { step: "answer", tool: "helpdesk.lookup_order", input: { orderId: "A-1042" } };
  const called = await collect(api.runs.callTool({ name, conversationId: events[0].conversationId, ...call }));
  expect(called).toContainEqual(
    expect.objectContaining({ type: "tool.result", isError: false, output: expect.stringContaining("A-1042") }),
  );
});
