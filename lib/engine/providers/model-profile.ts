import { z } from "zod";

const price = z.number().min(0).max(100_000);

/** US dollars for a million tokens. A cache price that is left out is the input price. */
export const pricesSchema = z.strictObject({
  input: price,
  output: price,
  cacheRead: price.optional(),
  cacheWrite: price.optional(),
});

export type Prices = z.infer<typeof pricesSchema>;

/** What a run needs to know of a model, besides how to call it. */
export interface ModelProfile {
  /** The tokens that one request may hold. */
  contextWindow: number;
  prices: Prices | null;
}
