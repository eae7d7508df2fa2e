import { apply } from "./api-helpers";
import { type ChatRequest, type ScriptedReply, startScriptedOpenAI } from "./scripted-openai";
import { test as base } from "./studio-test";

/** A function sees the latest tool result in the request, and the request. */
type Reply = ScriptedReply | ((result: string, request: ChatRequest) => ScriptedReply);

export const test = base.extend<{ model: { replies: Reply[]; requests: ChatRequest[] } }>({
  async model({ api }, use) {
    const replies: Reply[] = [];
    const server = await startScriptedOpenAI((request) => {
      const reply = replies.shift() ?? { text: "Done." };
      return typeof reply === "function" ? reply(String(request.messages.at(-1)?.content), request) : reply;
    });
    const model = { kind: "Model", name: "scripted", provider: "openai-compatible", baseUrl: server.url, model: "m" };
    await apply(api, model, { kind: "Repository", name: "tools" });
    await use({ replies, requests: server.requests });
    await server.close();
  },
});

export function onBothBackEnds(declareTests: () => void): void {
  for (const name of ["native", "portable"]) {
    test.describe(`${name} back end`, () => {
      test.use({ settings: { SKILLYARD_SANDBOX: name } });
      test.beforeEach(async ({ api }) => {
        const { backEnd, reason } = await api.scripts.settings();
        test.skip(name === "native" && !backEnd && !process.env.CI, reason ?? "");
        test.expect(backEnd, reason ?? "").toBe(name);
      });
      declareTests();
    });
  }
}

export const calls = (name: string, input: object) => ({ toolCalls: [{ name, input }] });

export const stdoutOf = (result: string) => /<stdout>\n(.*)\n<\/stdout>/s.exec(result)?.[1];

export const agentWith = (ref: string, card = {}) => ({
  kind: "Agent",
  name: "clerk",
  grants: [{ to: "everyone", role: "runner" }],
  steps: [{ name: "answer", model: "scripted", skills: [{ ref, ...card }] }],
});

/** The portable back end starts Python afresh the first time. */
export const SCRIPT_WAIT = { timeout: 60_000 };
