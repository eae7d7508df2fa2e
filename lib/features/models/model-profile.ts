import { type ModelProfile, usualWindowOf } from "@/lib/engine/providers/model-profile";
import type { ModelRow } from "@/lib/platform/db/rows";
import { providerOf } from "./connect-model";

export function profileOf(model: ModelRow): ModelProfile {
  return {
    contextWindow: model.contextWindow ?? usualWindowOf(providerOf(model), model.baseUrl),
    prices: model.prices === null ? null : JSON.parse(model.prices),
  };
}
