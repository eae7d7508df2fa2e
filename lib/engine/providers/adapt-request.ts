import type { JSONSchema7, LanguageModelV3CallOptions, LanguageModelV3Message } from "@ai-sdk/provider";
import { anthropicSchema, compatibleSchema, geminiSchema, openAiSchema } from "./adapt-schema";
import type { RemoteKind } from "./provider-kinds";

type Options = LanguageModelV3CallOptions;
type AssistantPart = Extract<LanguageModelV3Message, { role: "assistant" }>["content"][number];

const CACHED = { anthropic: { cacheControl: { type: "ephemeral" } } };
/** For a gateway's own names. The adapter knows Claude's limits, and would allow any other model 4,096. */
const OUTPUT_TOKENS = 16_384;
/** What Google documents for a call that the model did not sign. */
const UNSIGNED = { google: { thoughtSignature: "skip_thought_signature_validator" } };

/** Makes of the runtime's request one that this provider accepts. */
export function adaptRequest(provider: RemoteKind, model: string, options: Options): Options {
  switch (provider) {
    case "anthropic": {
      const maxOutputTokens = options.maxOutputTokens ?? (model.includes("claude-") ? undefined : OUTPUT_TOKENS);
      return { ...withBreakpoints(withErrorTexts(withSchemas(options, anthropicSchema))), maxOutputTokens };
    }
    case "openai": {
      // With nothing stored, the adapter asks for encrypted reasoning. Strict mode would make every argument required.
      const { prompt, tools } = withAnswers(withSchemas(options, openAiSchema), withoutLoneIds);
      const lenient = tools?.map((tool) => ({ ...tool, strict: false }));
      return { ...options, prompt, tools: lenient, providerOptions: { openai: { store: false } } };
    }
    case "google":
      return withAnswers(withSchemas(options, geminiSchema), (parts) => withOwnSignatures(parts, model));
    case "openai-compatible": {
      if (!/(^|\/)gemini-/.test(model)) {
        return withAnswers(withSchemas(options, compatibleSchema), (parts) => withOwnSignatures(parts, model));
      }
      return withAnswers(withSchemas(options, geminiSchema), (parts) =>
        withSignedCall(withOwnSignatures(parts, model)),
      );
    }
  }
}

const adapted = new WeakMap<JSONSchema7, Map<unknown, JSONSchema7>>();

/** Remembered, since every request of a step holds the same schemas. */
function withSchemas(options: Options, adapt: (schema: JSONSchema7) => JSONSchema7): Options {
  const tools = options.tools?.map((tool) => {
    if (tool.type !== "function") return tool;
    const known = adapted.get(tool.inputSchema) ?? new Map<unknown, JSONSchema7>();
    const inputSchema = known.get(adapt) ?? adapt(tool.inputSchema);
    adapted.set(tool.inputSchema, known.set(adapt, inputSchema));
    return { ...tool, inputSchema };
  });
  return { ...options, tools };
}

function withAnswers(options: Options, change: (parts: AssistantPart[]) => AssistantPart[]): Options {
  const prompt = options.prompt.map((each) =>
    each.role === "assistant" ? { ...each, content: change(each.content) } : each,
  );
  return { ...options, prompt };
}

/**
 * Anthropic caches up to each of four marks, and looks only 20 blocks back from a mark for an earlier entry.
 * So the place where the previous request ended is marked too, however much has been added since.
 */
function withBreakpoints({ prompt, tools, ...options }: Options): Options {
  const previousEnd = prompt.findLastIndex(({ role }) => role === "assistant") - 1;
  const marked = [prompt.findLastIndex(({ role }) => role === "system"), previousEnd, prompt.length - 1];
  return {
    ...options,
    tools: tools?.map((tool, at) => (at === tools.length - 1 ? { ...tool, providerOptions: CACHED } : tool)),
    prompt: prompt.map((message, at) => (marked.includes(at) ? { ...message, providerOptions: CACHED } : message)),
  };
}

/** Anthropic refuses a failed result that is empty. */
function withErrorTexts(options: Options): Options {
  const prompt = options.prompt.map((message) => {
    if (message.role !== "tool") return message;
    const content = message.content.map((part) =>
      part.type === "tool-result" && part.output.type === "error-text" && !part.output.value.trim()
        ? { ...part, output: { ...part.output, value: "The tool failed without giving a reason." } }
        : part,
    );
    return { ...message, content };
  });
  return { ...options, prompt };
}

/** OpenAI refuses a message's ID without the reasoning that led to it. The adapter only guards models that it knows. */
function withoutLoneIds(parts: AssistantPart[]): AssistantPart[] {
  return parts.map((part, at) => {
    const reasoned = parts.slice(0, at).some((each) => each.providerOptions?.openai?.reasoningEncryptedContent);
    if (part.type !== "text" || reasoned) return part;
    return { ...part, providerOptions: { openai: { ...part.providerOptions?.openai, itemId: undefined } } };
  });
}

/** A thought signature holds only for the model that made it. */
function withOwnSignatures(parts: AssistantPart[], model: string): AssistantPart[] {
  return parts.map((part) =>
    part.providerOptions?.google?.signedBy === model ? part : { ...part, providerOptions: undefined },
  );
}

/** Gemini 3 wants the first call of an answer signed. Google's own adapter sees to that, the compatible one does not. */
function withSignedCall(parts: AssistantPart[]): AssistantPart[] {
  const first = parts.find(({ type }) => type === "tool-call");
  return parts.map((part) => (part === first && !part.providerOptions ? { ...part, providerOptions: UNSIGNED } : part));
}
