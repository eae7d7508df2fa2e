import { setImmediate } from "node:timers/promises";
import type {
  LanguageModelV3,
  LanguageModelV3CallOptions,
  LanguageModelV3Content,
  LanguageModelV3StreamPart,
} from "@ai-sdk/provider";
import type { Meaning } from "@/lib/engine/search/ranker";
import { nextMove } from "./rehearsal-move";
import { readScene } from "./rehearsal-scene";

const PIECE = /.{1,80}/gsu;

/** Nothing is counted, since no tokens are spent. */
const usage = {
  inputTokens: { total: undefined, noCache: undefined, cacheRead: undefined, cacheWrite: undefined },
  outputTokens: { total: undefined, text: undefined, reasoning: undefined },
};

async function respond({ prompt }: LanguageModelV3CallOptions, meaning?: Meaning) {
  const move = await nextMove(readScene(prompt), meaning);
  const content =
    "text" in move
      ? ({ type: "text", text: move.text } satisfies LanguageModelV3Content)
      : ({
          type: "tool-call",
          toolCallId: `call_${crypto.randomUUID().slice(0, 8)}`,
          toolName: move.tool,
          input: JSON.stringify(move.input),
        } satisfies LanguageModelV3Content);
  return { content, finishReason: { unified: "text" in move ? "stop" : "tool-calls", raw: undefined } as const };
}

/** Not a language model: it ranks what is on offer, and sees only the request. */
export const rehearsalModel = (meaning?: Meaning): LanguageModelV3 => ({
  specificationVersion: "v3",
  provider: "rehearsal",
  modelId: "rehearsal",
  supportedUrls: {},
  async doGenerate(options) {
    const { content, finishReason } = await respond(options, meaning);
    return { content: [content], finishReason, usage, warnings: [] };
  },
  async doStream(options) {
    const { content, finishReason } = await respond(options, meaning);
    const id = "text";
    const parts: LanguageModelV3StreamPart[] =
      content.type === "tool-call"
        ? [content]
        : [
            { type: "text-start", id },
            ...Array.from(content.text.matchAll(PIECE), ([delta]) => ({ type: "text-delta", id, delta }) as const),
            { type: "text-end", id },
          ];
    const queue = [...parts, { type: "finish", finishReason, usage } as const].values();
    const stream = new ReadableStream<LanguageModelV3StreamPart>({
      async pull(controller) {
        await setImmediate(undefined, { signal: options.abortSignal });
        const next = queue.next();
        if (next.done) controller.close();
        else controller.enqueue(next.value);
      },
    });
    return { stream };
  },
});
