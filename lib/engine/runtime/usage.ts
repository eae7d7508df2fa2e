import type { LanguageModelV3Usage } from "@ai-sdk/provider";
import type { Prices } from "@/lib/engine/providers/model-profile";
import type { RunEvent, Usage } from "./events";

export function usageOf({ inputTokens, outputTokens }: LanguageModelV3Usage, prices: Prices | null): Usage {
  const { total: input = null, cacheRead: cached = null, cacheWrite = 0 } = inputTokens;
  const output = outputTokens.total ?? null;
  if (!prices || input === null || output === null) return { input, cached, output, cost: null };
  const cacheRead = cached ?? 0;
  const perMillion =
    (input - cacheRead - cacheWrite) * prices.input +
    cacheRead * (prices.cacheRead ?? prices.input) +
    cacheWrite * (prices.cacheWrite ?? prices.input) +
    output * prices.output;
  return { input, cached, output, cost: perMillion / 1e6 };
}

export function addUsage(usages: Usage[]): Usage {
  const total = (field: keyof Usage) => {
    const known = usages.flatMap((usage) => usage[field] ?? []);
    return known.length > 0 ? known.reduce((sum, each) => sum + each) : null;
  };
  // The cost of only some of the calls would pass for the cost of all.
  const unpriced = usages.some(({ input, cost }) => input !== null && cost === null);
  return {
    input: total("input"),
    cached: total("cached"),
    output: total("output"),
    cost: unpriced ? null : total("cost"),
  };
}

export function usageOfRun(events: RunEvent[]): Usage {
  return addUsage(
    events.flatMap((event) =>
      event.type === "model.responded" || event.type === "conversation.compacted" ? event.usage : [],
    ),
  );
}
