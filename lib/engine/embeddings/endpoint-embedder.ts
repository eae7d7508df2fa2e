import { createHash } from "node:crypto";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { APICallError } from "@ai-sdk/provider";
import { describeError } from "../describe-error";
import { redact } from "../redact";
import { clip, type Embedder, unitVector } from "./embedder";

/** The least that common servers take at once. */
const TEXTS_PER_REQUEST = 32;
const TIME_LIMIT_MS = 120_000;
const LONGEST_ERROR = 500;

export interface Endpoint {
  baseUrl: string;
  model: string;
  apiKey: string | null;
}

/** Resolves once the OpenAI-compatible endpoint has answered. Its errors are sentences without the key. */
export async function connectEndpoint(
  { baseUrl, model, apiKey }: Endpoint,
  fetch: typeof globalThis.fetch,
  signal: AbortSignal,
): Promise<Embedder> {
  const provider = createOpenAICompatible({ name: "endpoint", baseURL: baseUrl, apiKey: apiKey ?? "", fetch });
  const adapter = provider.embeddingModel(model);
  let dimensions = 0;

  async function embed(texts: string[]): Promise<Float32Array[]> {
    const late = new AbortController();
    const timer = setTimeout(() => late.abort(new Error("It took too long to answer.")), TIME_LIMIT_MS);
    try {
      const abortSignal = AbortSignal.any([signal, late.signal]);
      const { embeddings } = await adapter.doEmbed({ values: texts.map(clip), abortSignal });
      dimensions ||= embeddings[0]?.length ?? 0;
      if (!dimensions || embeddings.length !== texts.length || embeddings.some(({ length }) => length !== dimensions)) {
        throw new Error("It did not give one vector of the same length for each text.");
      }
      return embeddings.map(unitVector);
    } catch (error) {
      // The SDK's own error is not kept as a cause: it holds the request and may hold the key.
      throw new Error(redact(explain(error), [apiKey ?? ""]).slice(0, LONGEST_ERROR));
    } finally {
      clearTimeout(timer);
    }
  }

  const query = async (text: string) => (await embed([text]))[0] as Float32Array;
  await query("A test of the connection");
  return {
    // With the length, in case the server gives the name to another model.
    key: createHash("sha256")
      .update(JSON.stringify([baseUrl, model, dimensions]))
      .digest("hex"),
    query,
    async documents(texts) {
      const vectors: Float32Array[] = [];
      for (let start = 0; start < texts.length; start += TEXTS_PER_REQUEST) {
        vectors.push(...(await embed(texts.slice(start, start + TEXTS_PER_REQUEST))));
      }
      return vectors;
    },
  };
}

function explain(error: unknown): string {
  if (!APICallError.isInstance(error)) return `The embeddings endpoint failed: ${describeError(error)}`;
  const { statusCode, data, message, responseBody, cause } = error;
  if (!statusCode) return `The embeddings endpoint could not be reached: ${describeError(cause ?? error)}`;
  if (statusCode < 300) return "The embeddings endpoint did not answer in OpenAI’s format.";
  // Without `data` the body was in another format, and the message is only the status text.
  return `The embeddings endpoint answered ${statusCode}: ${describeError((!data && responseBody?.trim()) || message)}`;
}
