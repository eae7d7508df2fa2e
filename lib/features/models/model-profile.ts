import type { ModelProfile } from "@/lib/engine/providers/model-profile";
import type { ModelRow } from "@/lib/platform/db/rows";

const USUAL_CONTEXT_WINDOW = 128_000;

export function profileOf({ contextWindow, prices }: ModelRow): ModelProfile {
  return { contextWindow: contextWindow ?? USUAL_CONTEXT_WINDOW, prices: prices === null ? null : JSON.parse(prices) };
}
