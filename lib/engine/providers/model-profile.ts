import { z } from "zod";
import { PROVIDERS, type ProviderKind } from "./provider-kinds";

const WINDOW_RULE = "Use a whole number of tokens from 1,000 to 100,000,000";
export const contextWindowSchema = z.int(WINDOW_RULE).min(1000, WINDOW_RULE).max(100_000_000, WINDOW_RULE);

const PRICE_RULE = "Use a number from 0 to 100,000";
export const priceSchema = z.number(PRICE_RULE).min(0, PRICE_RULE).max(100_000, PRICE_RULE);

/** US dollars for a million tokens. A cache price that is left out is the input price. */
export const pricesSchema = z.strictObject({
  input: priceSchema,
  output: priceSchema,
  cacheRead: priceSchema.optional(),
  cacheWrite: priceSchema.optional(),
});

export type Prices = z.infer<typeof pricesSchema>;

/** What a run needs to know of a model, besides how to call it. */
export interface ModelProfile {
  /** The tokens that one request may hold. */
  contextWindow: number;
  prices: Prices | null;
}

/** Ollama drops the start of a request that is too long and says nothing, so its smallest default is assumed. */
const OLLAMA = { port: /:11434(\/|$)/, window: 4096 };

export function usualWindowOf(provider: ProviderKind, baseUrl: string | null): number {
  return OLLAMA.port.test(baseUrl ?? "") ? OLLAMA.window : PROVIDERS[provider].usualWindow;
}
