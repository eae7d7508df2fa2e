import { expect, onTestFinished, test } from "vitest";
import { activates, calls, makeSkill, makeStep, makeTool, newConversation } from "@/e2e/support/scripted-conversation";
import { startScriptedOpenAI } from "@/e2e/support/scripted-openai";
import { estimateTokens } from "@/lib/engine/estimate-tokens";
import { createModel } from "@/lib/engine/providers/create-model";

const BODY = `Rule one:\n  keep <this> & "that" exactly.\n${"Another rule follows here. ".repeat(60)}\n`;
const filler = (words) => "lorem ipsum ".repeat(words / 2);
const textOf = ({ messages }) =>
  messages.flatMap(({ content }) => [content ?? []].flat().map((part) => part.text ?? part)).join("\n");
const isSummary = (request) => textOf(request).startsWith("You keep the notes");
const times = (text, part) => text.split(part).length - 1;

/** A model that refuses more than `holds` tokens, without saying how many it takes. */
async function arrange(holds, contextWindow, reply, fields = {}) {
  const server = await startScriptedOpenAI((request, index) => {
    if (estimateTokens(textOf(request)) > holds) return { status: 400, error: "The prompt is too long" };
    return isSummary(request) ? { text: `Notes up to request ${index}.` } : reply(request, index);
  });
  onTestFinished(server.close);
  const model = createModel({ provider: "openai-compatible", baseUrl: server.url, model: "m", apiKey: null }, fetch);
  const skills = [makeSkill("refunds", { body: BODY, tools: [makeTool("crm.lookup")] }), makeSkill("other")];
  return {
    server,
    chat: newConversation(),
    step: makeStep({ model, skills, profile: { contextWindow, prices: null }, ...fields }),
  };
}

test("a 200-turn conversation still holds the catalog and the active skill's exact text, once", async () => {
  const { server, chat, step } = await arrange(4000, 4000, (_, index) =>
    index === 0 ? activates("refunds") : { text: filler(40) },
  );
  let compactions = 0;
  for (let turn = 1; turn <= 200; turn++) {
    expect(await chat.send(step, `Message ${turn}. ${filler(40)}`)).toMatchObject({ status: "completed" });
    const request = server.requests.at(-1);
    expect([BODY, "About other.", `Message ${turn}.`].map((part) => times(textOf(request), part))).toEqual([1, 1, 1]);
    expect(request.tools.map((tool) => tool.function.name)).toContain("crm__lookup");
    expect(chat.of("notice")).toEqual([]);
    for (const { before, after, kept } of chat.of("conversation.compacted")) {
      expect([after < before * 0.7, kept]).toEqual([true, ["refunds"]]);
      compactions++;
    }
  }
  expect(compactions).toBeGreaterThan(5);
  expect(compactions).toBeLessThan(25);
  const summaries = server.requests.filter(isSummary).map(textOf);
  expect(summaries.join()).not.toContain("Rule one");
  expect(summaries.at(-1)).toContain("Notes up to request");
  expect(times(textOf(server.requests.at(-1)), "Notes up to request")).toBe(1);

  await chat.send({ ...step, skills: [] }, "And now?");
  expect(textOf(server.requests.at(-1))).not.toContain("Rule one");
}, 120_000);

test("a long turn is compacted between its calls, and keeps its message", async () => {
  const tools = [makeTool("crm.big", { call: async () => ({ output: filler(700), isError: false }) })];
  const reply = (_, index) => (index < 12 ? calls("crm__big", { orderId: "1" }) : { text: "Done." });
  const { server, chat, step } = await arrange(4000, 4000, reply, { tools });
  expect(await chat.send(step, "/refunds The exact question")).toMatchObject({ status: "completed" });
  expect(chat.of("conversation.compacted").length).toBeGreaterThan(0);
  expect([BODY, "The exact question"].map((part) => times(textOf(server.requests.at(-1)), part))).toEqual([1, 1]);
});

test("a small model reads a large file page by page, and each page reaches it", async () => {
  const lines = Array.from({ length: 600 }, (_, line) => `Line ${line} of the policy says something.`);
  const skills = [makeSkill("refunds", { texts: { "policy.md": lines.join("\n") } })];
  let seen = "";
  const reply = ({ messages }) => {
    const last = String(messages.at(-1).content);
    seen += /<skill_resource [^>]*>\n(.*)\n<\/skill_resource>/s.exec(last)?.[1] ?? "";
    const page = Number(/"page":(\d+)/.exec(last)?.[1] ?? 1);
    return last.includes("the last.]")
      ? { text: "Done." }
      : calls("read_skill_resource", { skill: "refunds", path: "policy.md", page });
  };
  const { chat, step } = await arrange(4096, 4096, reply, { skills });
  expect(await chat.send(step, "/refunds Read it")).toMatchObject({ status: "completed" });
  expect(chat.of("conversation.compacted").length).toBeGreaterThan(0);
  expect(seen).toBe(lines.join("\n"));
});

test("a model that holds less than its setting says is found out, and the conversation goes on", async () => {
  const { server, chat, step } = await arrange(2500, 128_000, () => ({ text: filler(200) }));
  const notices = [];
  for (let turn = 0; turn < 20; turn++) {
    expect(await chat.send(step, `/refunds ${filler(100)}`)).toMatchObject({ status: "completed" });
    notices.push(...chat.of("notice"));
  }
  expect(notices).toMatchObject([{ message: expect.stringContaining("is taken to hold") }]);
  expect(times(textOf(server.requests.at(-1)), BODY)).toBe(1);
});

test("a message that cannot fit fails with the reason, and the next one is answered", async () => {
  const { chat, step } = await arrange(2000, 2000, () => ({ text: "Done." }));
  expect(await chat.send(step, filler(6000))).toMatchObject({
    status: "failed",
    error: expect.stringContaining("too large for the model"),
  });
  expect(await chat.send(step, "Shorter")).toMatchObject({ status: "completed" });
});
