import { createModel } from "@/lib/engine/providers/create-model";
import { PROVIDERS, type ProviderKind } from "@/lib/engine/providers/provider-kinds";
import type { ModelRow } from "@/lib/platform/db/rows";
import type { Platform } from "@/lib/platform/platform";
import { meaningOf } from "../search/meaning";

export function providerOf(model: ModelRow): ProviderKind {
  return model.provider as ProviderKind;
}

/** Behind an address of one's own, such as a gateway, a provider may need no key. */
export function lacksKey(model: ModelRow): boolean {
  const { needsKey, defaultBaseUrl } = PROVIDERS[providerOf(model)];
  return needsKey && model.sealedKey === null && (model.baseUrl ?? defaultBaseUrl) === defaultBaseUrl;
}

export function connectModel(platform: Platform, model: ModelRow) {
  const { secrets, outbound } = platform;
  const apiKey = model.sealedKey && secrets.open(model.sealedKey, model.id);
  return createModel({ ...model, provider: providerOf(model), apiKey }, outbound.fetchFor(model), meaningOf(platform));
}
