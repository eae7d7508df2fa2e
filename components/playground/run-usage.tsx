import Link from "next/link";
import { formatDuration } from "@/components/ui/format";
import type { Run } from "./run";
import { traceSpans } from "./trace-spans";
import { joinFacts, lacksPrices, usageText } from "./usage-text";

/** The time, tokens and cost of a run that has ended or waits. */
export function RunUsage({ run: { events } }: { run: Run }) {
  const end = events.at(-1);
  if (end?.type !== "run.finished") return null;
  const { usage } = end;
  const priceable = events.some((event) => event.type === "step.started" && !event.rehearsal);
  return (
    <p className="text-muted text-xs tabular-nums">
      {joinFacts(formatDuration(traceSpans(events).duration), usage && usageText(usage))}
      {usage && priceable && lacksPrices(usage) && (
        <>
          {" · "}
          <PricesHint />
        </>
      )}
    </p>
  );
}

export function PricesHint() {
  return (
    <Link
      href="/models"
      prefetch={false}
      title="The model has no prices. Give it some under Models."
      className="underline decoration-dotted underline-offset-2 hover:text-text"
    >
      Set prices for a cost
    </Link>
  );
}
