import { createAnthropic } from "@ai-sdk/anthropic";
import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type { LanguageModelV3, LanguageModelV3CallOptions, LanguageModelV3StreamPart } from "@ai-sdk/provider";
import { redact } from "@/lib/engine/redact";
import type { Meaning } from "@/lib/engine/search/ranker";
import { adaptRequest } from "./adapt-request";
import { adaptResponse } from "./adapt-response";
import { describeModelError } from "./describe-model-error";
import { findRemedy } from "./find-remedy";
import { joiningTextChunks } from "./join-text-chunks";
import { ModelError } from "./model-error";
import { PROVIDERS, type ProviderKind, type RemoteKind } from "./provider-kinds";
import { rehearsalModel } from "./rehearsal-model";

export interface ModelSettings {
  provider: ProviderKind;
  baseUrl: string | null;
  model: string;
  apiKey: string | null;
}

type Fetch = typeof globalThis.fetch;

/** A model that makes every request through `fetch`, and whose errors are sentences without the key. `meaning` is for Rehearsal. */
export function createModel(
  { provider, baseUrl, model, apiKey }: ModelSettings,
  fetch: Fetch,
  meaning?: Meaning,
): LanguageModelV3 {
  if (provider === "rehearsal") return rehearsalModel(meaning);
  const baseURL = baseUrl || PROVIDERS[provider].defaultBaseUrl;
  if (!baseURL) throw new Error(`An ${PROVIDERS[provider].label} model needs the address of its server.`);
  // Both are always strings, since the SDKs read the environment for any that is missing.
  const connect = (through: Fetch) => ADAPTERS[provider]({ baseURL, apiKey: apiKey ?? "", fetch: through }, model);
  const adapter = connect(fetch);

  // The SDK's own error is not kept as a cause: it holds the request and may hold the key.
  const explain = async (error: unknown, options: LanguageModelV3CallOptions) =>
    new ModelError(
      redact(await describeModelError(error, options, connect), apiKey ? [apiKey] : []),
      findRemedy(error),
    );
  const explained = async <Result>(work: PromiseLike<Result>, options: LanguageModelV3CallOptions) => {
    try {
      return await work;
    } catch (error) {
      throw await explain(error, options);
    }
  };

  return {
    specificationVersion: "v3",
    provider,
    modelId: model,
    supportedUrls: {},
    doGenerate(request) {
      const options = adaptRequest(provider, model, request);
      return explained(adapter.doGenerate(options), options);
    },
    async doStream(request) {
      const options = adaptRequest(provider, model, request);
      const reader = (await explained(adapter.doStream(options), options)).stream.getReader();
      const stream = new ReadableStream<LanguageModelV3StreamPart>({
        async pull(controller) {
          const { done, value } = await explained(reader.read(), options);
          if (done) controller.close();
          else if (value.type === "error") controller.enqueue({ ...value, error: await explain(value.error, options) });
          else for (const part of adaptResponse(value, model, options)) controller.enqueue(part);
        },
        cancel: (reason) => reader.cancel(reason),
      });
      return { stream };
    },
  };
}

const ADAPTERS: Record<
  RemoteKind,
  (connection: { baseURL: string; apiKey: string; fetch: Fetch }, model: string) => LanguageModelV3
> = {
  // The adapter files Gemini's thought signatures under this name, and sends back only those under "google".
  "openai-compatible": (connection, model) =>
    createOpenAICompatible({
      ...connection,
      fetch: joiningTextChunks(connection.fetch),
      name: "google",
      includeUsage: true,
    }).chatModel(model),
  openai: (connection, model) => createOpenAI(connection).responses(model),
  anthropic: (connection, model) => createAnthropic(connection).messages(model),
  google: (connection, model) => createGoogleGenerativeAI(connection).chat(model),
};
