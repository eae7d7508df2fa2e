import type { LanguageModelV3StreamPart } from "@ai-sdk/provider";
import type { ProviderData, ResponsePart } from "./transcript";
import { readableName } from "./wire-name";

export type Finish = Extract<LanguageModelV3StreamPart, { type: "finish" }>;

const CUT_SHORT = new Map([
  ["length", "The model's answer was cut short, because it reached the model's token limit."],
  ["content-filter", "The model's answer was refused or cut short by the provider's content filter."],
  ["error", "The provider ended the model's answer with an error."],
]);

/** A sentence, when the response did not reach its end. */
export function cutShort({ unified, raw }: Finish["finishReason"]): string | undefined {
  const problem = CUT_SHORT.get(unified);
  return problem && raw ? `${problem} The provider's reason: ${raw}.` : problem;
}

/** Fills `parts` as the stream arrives, so that the caller has them when it breaks off. */
export async function readResponse(
  stream: ReadableStream<LanguageModelV3StreamPart>,
  parts: ResponsePart[],
  signal: AbortSignal,
  onText: (text: string) => void,
): Promise<Finish> {
  const blocks = new Map<string, Extract<ResponsePart, { text: string }>>();
  const reader = stream.getReader();
  let finish: Finish | undefined;

  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    signal.throwIfAborted();
    const chunk = next.value;
    switch (chunk.type) {
      case "text-start":
      case "text-delta":
      case "text-end":
      case "reasoning-start":
      case "reasoning-delta":
      case "reasoning-end": {
        const kind = chunk.type.startsWith("text") ? "text" : "reasoning";
        const key = `${kind} ${chunk.id}`;
        let block = blocks.get(key);
        // Some providers use one ID for every block.
        if (!block || chunk.type.endsWith("start")) {
          block = { kind, text: "" };
          blocks.set(key, block);
          parts.push(block);
        }
        if (chunk.providerMetadata) block.providerData = merge(block.providerData, chunk.providerMetadata);
        if ("delta" in chunk && chunk.delta) {
          block.text += chunk.delta;
          if (kind === "text") onText(chunk.delta);
        }
        break;
      }
      case "tool-call":
        parts.push({
          kind: "call",
          callId: chunk.toolCallId,
          name: readableName(chunk.toolName),
          wireName: chunk.toolName,
          arguments: chunk.input,
          ...(chunk.providerMetadata && { providerData: chunk.providerMetadata }),
        });
        break;
      case "finish":
        finish = chunk;
        break;
      case "error":
        throw chunk.error;
    }
  }
  // Some adapters make up a finish, with no reason from the provider, when a stream just stops.
  if (!finish || (finish.finishReason.unified === "other" && finish.finishReason.raw === undefined)) {
    throw new Error("The server's answer broke off before its end, or was not a model's answer.");
  }
  return finish;
}

function merge(earlier: ProviderData = {}, later: ProviderData): ProviderData {
  const merged = Object.entries(later).map(([provider, data]) => [provider, { ...earlier[provider], ...data }]);
  return { ...earlier, ...Object.fromEntries(merged) };
}
