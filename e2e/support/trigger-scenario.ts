import { expect } from "vitest";
import { apply, publish, skillText } from "./api-helpers";
import { type ChatRequest, type ScriptedReply, startScriptedOpenAI } from "./scripted-openai";
import { startWorkspace, untilTestEnds } from "./test-workspace";

const textOf = (content) =>
  typeof content === "string" ? content : (content ?? []).map(({ text }) => text).join("\n");

export const activate = (...names: string[]): ScriptedReply => ({
  toolCalls: names.map((name) => ({ name: "activate_skill", input: { name } })),
});

export const fire = (...queries: string[]) => queries.map((query) => ({ query, shouldTrigger: true }));
export const stay = (...queries: string[]) => queries.map((query) => ({ query, shouldTrigger: false }));

export const labAgent = (skills: object[], model = "main") => ({
  kind: "Agent",
  name: "desk",
  steps: [{ name: "answer", model, instructions: "Help the customer.", skills }],
});

/** `round` counts the model's earlier responses in the turn. With no reply, it says "Done.". */
type Chooser = (seen: { system: string; message: string; round: number }) => ScriptedReply | undefined;

/** For Vitest: the agent "desk", with support/refunds beside logistics/shipping. */
export async function startTriggerLab(choose: Chooser) {
  const workspace = await startWorkspace();
  const { api } = workspace;
  const seenIn = ({ messages }: ChatRequest) => ({
    system: textOf(messages[0].content),
    message: textOf(messages.find(({ role }) => role === "user").content),
    round: messages.filter(({ role }) => role === "assistant").length,
  });
  const model = await untilTestEnds(startScriptedOpenAI((request) => choose(seenIn(request)) ?? { text: "Done." }));
  await publish(api, "support", { "refunds/SKILL.md": skillText("refunds") });
  await publish(api, "logistics", { "shipping/SKILL.md": skillText("shipping") });
  await apply(
    api,
    { kind: "Model", name: "main", provider: "openai-compatible", baseUrl: model.url, model: "scripted" },
    labAgent([{ ref: "support/refunds" }, { ref: "logistics/shipping" }]),
  );
  return Object.assign(workspace, { model, seen: () => model.requests.map(seenIn) });
}

export async function untilEnded(api, starting: Promise<{ id: string }>) {
  const { id } = await starting;
  await expect
    .poll(async () => (await api.tests.get({ id })).status, { timeout: 60_000, interval: 200 })
    .not.toBe("running");
  return { id };
}
