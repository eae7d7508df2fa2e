import type { Prices } from "@/lib/engine/providers/model-profile";
import type { Model } from "./provider-choices";

/** As typed. */
export interface ProfileValues {
  contextWindow: string;
  prices: Record<keyof Prices, string>;
}

export const PRICE_KINDS: { kind: keyof Prices; label: string; needed: boolean }[] = [
  { kind: "input", label: "Input", needed: true },
  { kind: "output", label: "Output", needed: true },
  { kind: "cacheRead", label: "Cache read", needed: false },
  { kind: "cacheWrite", label: "Cache write", needed: false },
];

export const tokensIn = (text: string) => Number(text.replace(/[,\s]/g, ""));

export function profileValuesOf(model: Model | undefined): ProfileValues {
  const prices = PRICE_KINDS.map(({ kind }) => [kind, String(model?.prices?.[kind] ?? "")]);
  return { contextWindow: String(model?.contextWindow ?? ""), prices: Object.fromEntries(prices) };
}

export function profileInputOf({ contextWindow, prices }: ProfileValues): Pick<Model, "contextWindow" | "prices"> {
  const given = Object.entries(prices).flatMap(([kind, text]) => (text.trim() ? [[kind, Number(text)]] : []));
  return {
    contextWindow: contextWindow.trim() ? tokensIn(contextWindow) : null,
    prices: given.length > 0 ? Object.fromEntries(given) : null,
  };
}

const dollars = new Intl.NumberFormat("en-US", {
  style: "currency",
  currency: "USD",
  maximumFractionDigits: 6,
  trailingZeroDisplay: "stripIfInteger",
});

export function describePrices(prices: Prices): string {
  const known = PRICE_KINDS.filter(({ kind }) => prices[kind] !== undefined);
  return `${known.map(({ kind, label }) => `${dollars.format(prices[kind] ?? 0)} ${label.toLowerCase()}`).join(", ")}, for a million tokens`;
}
