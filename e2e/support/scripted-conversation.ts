import { onTestFinished, vi } from "vitest";
import { estimateTokens } from "@/lib/engine/estimate-tokens";
import { createModel } from "@/lib/engine/providers/create-model";
import { type RunEvent, runEventSchema } from "@/lib/engine/runtime/events";
import { hashText } from "@/lib/engine/runtime/hash-text";
import { runTurn, type TurnInput, type TurnOptions } from "@/lib/engine/runtime/run-turn";
import { loadRequest } from "@/lib/engine/runtime/stored-request";
import type { TranscriptEntry } from "@/lib/engine/runtime/transcript";
import type { RuntimeSkill, RuntimeStep, RuntimeTool } from "@/lib/engine/runtime/types";
import { startScriptedAnthropic } from "./scripted-anthropic";
import { startScriptedGemini } from "./scripted-gemini";
import { startScriptedOpenAI } from "./scripted-openai";
import { startScriptedResponses } from "./scripted-responses";
import type { ScriptedReply } from "./scripted-server";

export const calls = (name: string, input: unknown = {}) => ({ toolCalls: [{ name, input }] });
export const activates = (name: string) => calls("activate_skill", { name });

export function makeTool(name: string, fields: Partial<RuntimeTool> = {}): RuntimeTool {
  return {
    name,
    description: `What ${name} does.`,
    inputSchema: { type: "object", properties: { orderId: { type: "string" } }, required: ["orderId"] },
    approval: "allow",
    call: vi.fn(async (input) => ({ output: `Order ${input.orderId} has shipped.`, isError: false })),
    ...fields,
  };
}

type SkillFields = Partial<RuntimeSkill> & { body?: string; texts?: Record<string, string> };

export function makeSkill(name: string, { body = `BODY OF ${name}`, texts = {}, ...fields }: SkillFields = {}) {
  const files = new Map(Object.entries({ "SKILL.md": body, ...texts }));
  return {
    id: `id-${name}`,
    name,
    version: 1,
    description: `About ${name}.`,
    manifestHash: hashText(body),
    bodyTokens: estimateTokens(body),
    modelInvocable: true,
    preload: false,
    tools: [],
    files: [...files].map(([path, text]) => ({ path, size: Buffer.byteLength(text) })),
    readBody: async () => body,
    readFile: async (path) => Buffer.from(files.get(path) ?? ""),
    ...fields,
  } satisfies RuntimeSkill;
}

export function makeStep(fields: Partial<RuntimeStep> = {}): RuntimeStep {
  return {
    name: "answer",
    modelName: "main",
    model: createModel({ provider: "rehearsal", baseUrl: null, model: "", apiKey: null }, fetch),
    profile: { contextWindow: 128_000, prices: null },
    instructions: "Help the customer.",
    tools: [],
    skills: [],
    withheld: [],
    catalogBudget: 8000,
    keepVersion: async (id) => ({
      withdrawn:
        fields.withheld?.find(({ name }) => id === `id-${name}`)?.reason ??
        (fields.skills?.some((skill) => skill.id === id)
          ? "This version is blocked."
          : "It is no longer attached to this step."),
    }),
    ...fields,
  };
}

export const SCRIPTED_SERVERS = {
  "openai-compatible": startScriptedOpenAI,
  openai: startScriptedResponses,
  anthropic: startScriptedAnthropic,
  google: startScriptedGemini,
};

/** A real adapter on a scripted server that gives these replies in order, and then "Done." */
export async function scriptedModel(
  replies: ScriptedReply[],
  provider: keyof typeof SCRIPTED_SERVERS = "openai-compatible",
  modelId = "scripted",
) {
  const server = await SCRIPTED_SERVERS[provider]((_: unknown, index: number) => replies[index] ?? { text: "Done." });
  onTestFinished(server.close);
  const model = createModel({ provider, baseUrl: server.url, model: modelId, apiKey: "sk-test-key" }, fetch);
  return { ...server, model, sent: (index: number) => JSON.stringify(server.requests.at(index)) };
}

/** Stands in for the host. Entries are kept as JSON, as they would be across a restart. */
export function newConversation() {
  const rows: string[] = [];
  const parts: [hash: string, text: string][] = [];
  const files = new Map<string, Uint8Array>();
  const chat = {
    rows,
    parts,
    /** Of the latest turn. */
    events: [] as RunEvent[],
    /** What was durable at the latest commit. */
    committed: { rows: 0, events: 0 },
    transcript: (): TranscriptEntry[] => rows.map((row) => JSON.parse(row)),
    of: <Type extends RunEvent["type"]>(type: Type) =>
      chat.events.filter((event): event is RunEvent & { type: Type } => event.type === type),
    requests() {
      const texts = new Map(parts);
      const read = async (hash: string) => texts.get(hash) ?? "";
      return Promise.all(chat.of("model.requested").map((event) => loadRequest(event.request, read)));
    },
    send(
      steps: RuntimeStep | RuntimeStep[],
      input: string | TurnInput,
      { stopOn, ...options }: Partial<TurnOptions> & { stopOn?: RunEvent["type"] } = {},
    ) {
      const stop = new AbortController();
      chat.events = [];
      return runTurn({
        steps: [steps].flat(),
        transcript: chat.transcript(),
        input: typeof input === "string" ? { kind: "message", text: input } : input,
        signal: stop.signal,
        sink: {
          emit(event) {
            chat.events.push(runEventSchema.parse(event));
            if (event.type === stopOn) setImmediate(() => stop.abort());
          },
          append: (entry) => void rows.push(JSON.stringify(entry)),
          storePart: (hash, text) => void parts.push([hash, text]),
          readPart: async (hash) => new Map(parts).get(hash),
          async storeFiles(added) {
            for (const [hash, bytes] of added) files.set(hash, bytes);
          },
          readFile: async (hash) => files.get(hash),
          async commit() {
            chat.committed = { rows: rows.length, events: chat.events.length };
          },
        },
        ...options,
      });
    },
  };
  return chat;
}
