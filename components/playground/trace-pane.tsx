import { ListTree } from "lucide-react";
import { useQueryState } from "nuqs";
import { EmptyState } from "@/components/ui/empty-state";
import { SplitPanes } from "@/components/ui/split-panes";
import type { Run } from "./run";
import { SpanDetails } from "./span-details";
import { StickyScroll } from "./sticky-scroll";
import { TokenBar } from "./token-bar";
import { TraceRun } from "./trace-run";
import { traceSpans } from "./trace-spans";

export function TracePane({ runs, own, manySteps }: { runs: Run[]; own: boolean; manySteps: boolean }) {
  const [item, setItem] = useQueryState("item");
  const [runId, seqText] = item?.split(":") ?? [];
  const seq = Number(seqText);
  const run = runs.find(({ id }) => id === runId);
  const span = run && traceSpans(run.events).spans.find((each) => each.seq === seq);
  const selected = run && span && span.kind !== "notice" && { runId: run.id, pruned: run.pruned, span };
  const latest = latestRequest(runs);

  const list = (
    <StickyScroll returnOn={runs.at(-1)?.id}>
      {runs.map((each, index) => (
        <TraceRun
          key={each.id}
          run={each}
          number={index + 1}
          selectedSeq={each === run ? seq : null}
          onSelect={setItem}
        />
      ))}
    </StickyScroll>
  );
  return (
    <section aria-label="Trace" className="flex min-h-0 flex-1 flex-col">
      {latest && span?.kind !== "model" && (
        <section aria-label="Latest request" className="shrink-0 border-b px-4 py-3">
          <h2 className="mb-1 truncate font-medium text-muted text-xs">
            Latest request{manySteps && ` · step ${latest.step}`}
          </h2>
          <TokenBar tokens={latest.tokens} tokensIfAllPreloaded={latest.tokensIfAllPreloaded} />
        </section>
      )}
      {runs.length === 0 ? (
        <EmptyState
          icon={ListTree}
          title="No trace yet"
          text="Each step, model call and tool call appears here, with the exact request and its tokens."
          className="my-auto"
        />
      ) : (
        <SplitPanes
          orientation="vertical"
          panes={[
            { id: "trace-list", content: list, minSize: 80 },
            selected && {
              id: "trace-details",
              defaultSize: "60%",
              content: <SpanDetails {...selected} own={own} onClose={() => setItem(null)} />,
            },
          ]}
        />
      )}
    </section>
  );
}

function latestRequest(runs: Run[]) {
  for (const { events } of runs.toReversed()) {
    const request = events.findLast((event) => event.type === "model.requested");
    if (request) return request;
  }
}
