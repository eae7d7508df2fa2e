import { randomUUID } from "node:crypto";
import type { LanguageModelV3CallOptions, LanguageModelV3StreamPart as Part } from "@ai-sdk/provider";
import { ModelError } from "./model-error";

/** Gives the runtime what one provider says in a way of its own as the others would say it. */
export function adaptResponse(part: Part, model: string, { tools = [] }: LanguageModelV3CallOptions): Part[] {
  if (part.type === "finish" && part.finishReason.raw === "model_context_window_exceeded") {
    return [failure(new ModelError("The model's answer did not fit into its context window.", { kind: "compact" }))];
  }
  if (part.type === "finish" && part.finishReason.raw === "MALFORMED_FUNCTION_CALL") {
    // Gemini holds a malformed call back and only quotes it. As a call that is not JSON, it returns as an error.
    const quote = String(part.providerMetadata?.google?.finishMessage ?? "");
    const toolName = quote.match(/[\w-]+/g)?.find((word) => tools.some(({ name }) => name === word));
    if (!toolName)
      return [failure(new ModelError("The model wrote a tool call that cannot be read.", { kind: "retry" }))];
    return [
      { type: "tool-call", toolCallId: randomUUID(), toolName, input: `Unreadable: ${quote}` },
      { ...part, finishReason: { ...part.finishReason, unified: "tool-calls" } },
    ];
  }
  if (!("providerMetadata" in part) || !part.providerMetadata?.google?.thoughtSignature) return [part];
  return [{ ...part, providerMetadata: { google: { ...part.providerMetadata.google, signedBy: model } } }];
}

const failure = (error: ModelError): Part => ({ type: "error", error });
