import { formatNumber } from "@/components/ui/format";
import type { Usage } from "@/lib/engine/runtime/events";

// One call often costs a fraction of a cent.
const dollars = new Intl.NumberFormat("en-US", {
  style: "currency",
  currency: "USD",
  maximumSignificantDigits: 2,
  roundingPriority: "morePrecision",
});

export const formatCost = (cost: number) => dollars.format(cost);

/** Such as "1,200 in (800 cached) · 40 out". Empty when the provider counted nothing. */
export function countsText({ input, cached, output }: Usage): string {
  const ofWhich = cached === null ? "" : ` (${formatNumber(cached)} cached)`;
  return joinFacts(
    input !== null && `${formatNumber(input)} in${ofWhich}`,
    output !== null && `${formatNumber(output)} out`,
  );
}

export function usageText(usage: Usage): string {
  return joinFacts(countsText(usage), usage.cost !== null && formatCost(usage.cost));
}

export function lacksPrices({ input, output, cost }: Usage): boolean {
  return cost === null && input !== null && output !== null;
}

export function joinFacts(...facts: (string | false | undefined)[]): string {
  return facts.filter(Boolean).join(" · ");
}
