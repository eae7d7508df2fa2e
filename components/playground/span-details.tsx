import { useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import { memo } from "react";
import { api } from "@/components/shell/api";
import { formatList, formatTokens } from "@/components/ui/format";
import { IconButton } from "@/components/ui/icon-button";
import { PropertyList } from "@/components/ui/property-list";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { SkeletonRows } from "@/components/ui/skeleton";
import { activationCause } from "./activation-cause";
import { CallDetails, CallStatus } from "./call-details";
import { CompactionDetails } from "./compaction-details";
import { PrunedNotice } from "./notice";
import { RehearsalNote } from "./rehearsal-note";
import { RequestViewer } from "./request-viewer";
import { PricesHint } from "./run-usage";
import { ScriptProblems } from "./scripts/script-call";
import { SkillList } from "./skill-list";
import { TokenBar } from "./token-bar";
import { describeSpan, type SelectableSpan } from "./trace-run";
import type { SpanOf } from "./trace-spans";
import { countsText, formatCost, lacksPrices } from "./usage-text";

type DetailsProps = { runId: string; pruned?: boolean; span: SelectableSpan; own: boolean };

export function SpanDetails({ onClose, ...props }: DetailsProps & { onClose(): void }) {
  return (
    <section aria-label="Trace details" className="flex min-h-0 flex-1 flex-col">
      <header className="flex h-10 shrink-0 items-center gap-2 border-b bg-subtle pr-2 pl-4">
        <h3 className="min-w-0 flex-1 truncate font-medium">{describeSpan(props.span).title}</h3>
        <IconButton size="sm" icon={X} label="Close details" onClick={onClose} />
      </header>
      <div key={`${props.runId}:${props.span.seq}`} className="relative min-h-0 flex-1 space-y-4 overflow-y-auto p-4">
        <Details {...props} />
      </div>
    </section>
  );
}

function Details({ runId, pruned, span, own }: DetailsProps) {
  switch (span.kind) {
    case "step":
      return (
        <>
          <PropertyList
            items={[
              { label: "Model", value: span.event.model },
              { label: "Activated in this run", value: formatList(span.activated) || null },
            ]}
          />
          {pruned ? (
            <PrunedNotice />
          ) : (
            <div>
              <h4 className="font-medium">Skills in the first request</h4>
              <SkillList skills={span.event.skills} searchable={span.event.searchable} />
            </div>
          )}
        </>
      );
    case "model":
      return (
        <>
          <TokenBar tokens={span.event.tokens} tokensIfAllPreloaded={span.event.tokensIfAllPreloaded} />
          <PropertyList
            items={[
              { label: "Model", value: span.step?.model },
              ...usageItems(span),
              { label: "Finish reason", value: span.response?.finishReason },
            ]}
          />
          {span.step?.rehearsal && <RehearsalNote />}
          <ExactRequest id={runId} seq={span.seq} />
        </>
      );
    case "call":
      return (
        <>
          <PropertyList
            items={[
              { label: "Status", value: <CallStatus call={span.call} /> },
              { label: "Made by", value: span.call.by === "model" ? "The model" : "The person, in the tool form" },
            ]}
          />
          <ScriptProblems call={span.call} />
          <CallDetails call={span.call} />
        </>
      );
    case "compaction":
      return <CompactionDetails event={span.event} />;
    case "activation":
      return (
        <PropertyList
          items={[
            { label: "Activated", value: activationCause(span.event, own) },
            { label: "Text added", value: `About ${formatTokens(span.event.tokens)}` },
            { label: "Tools added", value: formatList(span.event.tools) || null },
          ]}
        />
      );
  }
}

function usageItems({ response, end, step }: SpanOf<"model">) {
  if (!response)
    return [{ label: "Provider's count", value: end === null ? "Not yet known" : "None: the call did not finish" }];
  const { usage } = response;
  const unpriced = lacksPrices(usage) && !step?.rehearsal && <PricesHint />;
  return [
    { label: "Provider's count", value: countsText(usage) || "Not reported" },
    { label: "Cost", value: usage.cost === null ? unpriced || null : formatCost(usage.cost) },
  ];
}

const ExactRequest = memo(function ExactRequest(input: { id: string; seq: number }) {
  const request = useQuery(api.runs.request.queryOptions({ input, staleTime: Number.POSITIVE_INFINITY }));
  return (
    <QueryBoundary query={request} skeleton={<SkeletonRows rows={3} />}>
      {(data) => <RequestViewer request={data} />}
    </QueryBoundary>
  );
});
