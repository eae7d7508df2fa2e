import { Cpu, FoldVertical, Layers, type LucideIcon, Wrench, Zap } from "lucide-react";
import { memo, type ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { formatDuration, formatTokens } from "@/components/ui/format";
import { Status } from "@/components/ui/status";
import type { Tone } from "@/components/ui/tone";
import { CallStatus, CannedBadge } from "./call-details";
import { compactionText } from "./compaction-details";
import { Notice, PrunedNotice } from "./notice";
import { RehearsalNote } from "./rehearsal-note";
import { type Run, type RunStatus, startOf, statusOf } from "./run";
import { RunUsage } from "./run-usage";
import { countStates } from "./skill-status";
import { totalTokens } from "./token-bar";
import { type Span, type SpanOf, traceSpans } from "./trace-spans";
import { usageText } from "./usage-text";
import { versionText } from "./version-text";

const STATUSES: Record<RunStatus, [string, Tone]> = {
  running: ["Running", "neutral"],
  waiting: ["Waiting", "warning"],
  completed: ["Completed", "success"],
  failed: ["Failed", "danger"],
  stopped: ["Stopped", "neutral"],
};

export type SelectableSpan = Exclude<Span, { kind: "notice" }>;

type TraceRunProps = { run: Run; number: number; selectedSeq: number | null; onSelect(item: string): void };

export const TraceRun = memo(function TraceRun({ run, number, selectedSeq, onSelect }: TraceRunProps) {
  const { spans, duration } = traceSpans(run.events);
  const status = statusOf(run);
  const [word, tone] = STATUSES[status];
  const started = startOf(run);
  const error = run.events.findLast((event) => event.type === "run.finished")?.error;
  const title = started?.input.kind === "tool" ? started.input.tool : started?.input.text.slice(0, 200);
  return (
    <section aria-label={`Run ${number}`} className="border-b p-2 last:border-b-0">
      <header className="flex h-7 items-center gap-2 px-2">
        <h3 className="min-w-0 flex-1 truncate font-medium">{title}</h3>
        <span className="text-muted text-xs">{started?.release ? `Release ${started.release}` : "Draft"}</span>
        <Status tone={tone} busy={status === "running"}>
          {word}
        </Status>
      </header>
      <div className="flex flex-col gap-1 px-2 pb-1 empty:hidden">
        <RunUsage run={run} />
        {run.pruned && <PrunedNotice />}
      </div>
      <ol>
        {spans.map((span) => {
          const indent = { paddingLeft: 8 + span.depth * 12 };
          return span.kind === "notice" ? (
            <li key={`${span.seq} ${span.text}`} style={indent} className="py-1 pr-2">
              <Notice {...span} />
            </li>
          ) : (
            <li key={span.seq}>
              <button
                type="button"
                ref={span.seq === selectedSeq ? reveal : undefined}
                aria-current={span.seq === selectedSeq}
                onClick={() => onSelect(`${run.id}:${span.seq}`)}
                style={indent}
                className="flex h-7 w-full items-center gap-1.5 rounded-md pr-2 text-left -outline-offset-2 hover:bg-hover aria-[current=true]:bg-selected"
              >
                <SpanLabel span={span} />
                {span.kind !== "activation" && span.kind !== "compaction" && (
                  <DurationBar span={span} duration={duration} />
                )}
              </button>
              {span.kind === "step" && <StepSummary span={span} />}
            </li>
          );
        })}
      </ol>
      {error && <p className="wrap-anywhere px-2 py-1 text-danger text-xs">{error}</p>}
    </section>
  );
});

/** Waits a frame, since the details pane opens and takes room from the list. */
function reveal(element: HTMLElement | null) {
  requestAnimationFrame(() => element?.scrollIntoView({ block: "nearest" }));
}

export function describeSpan(span: SelectableSpan): { icon: LucideIcon; title: string; note?: ReactNode } {
  switch (span.kind) {
    case "step":
      return { icon: Layers, title: `Step ${span.event.step}`, note: span.event.model };
    case "model":
      return {
        icon: Cpu,
        title: "Model call",
        note:
          (span.response && usageText(span.response.usage)) || `About ${formatTokens(totalTokens(span.event.tokens))}`,
      };
    case "compaction":
      return { icon: FoldVertical, title: "Compacted", note: compactionText(span.event) };
    case "call": {
      const { name, state, canned } = span.call;
      return {
        icon: Wrench,
        title: name,
        note: canned ? <CannedBadge /> : state !== "done" && <CallStatus call={span.call} />,
      };
    }
    case "activation": {
      const { skill, version, tokens } = span.event;
      return { icon: Zap, title: `Activated ${skill} ${versionText(version)}`, note: `+${formatTokens(tokens)}` };
    }
  }
}

function SpanLabel({ span }: { span: SelectableSpan }) {
  const { icon: Icon, title, note } = describeSpan(span);
  return (
    <>
      <Icon className={cn("size-3.5 shrink-0", span.kind === "activation" ? "text-accent" : "text-muted")} />
      <span title={title} className="truncate">
        {title}
      </span>
      <span className="flex min-w-0 shrink-[1000] grow overflow-hidden text-muted text-xs">
        <span className="truncate">{note}</span>
      </span>
    </>
  );
}

const BAR_COLORS = { step: "bg-control", model: "bg-chart-1", call: "bg-chart-2" };

function DurationBar({ span, duration }: { span: SpanOf<keyof typeof BAR_COLORS>; duration: number }) {
  if (span.kind === "call" && span.call.state === "waiting") return null;
  const length = (span.end ?? duration) - span.start;
  const share = (time: number) => `${(time / Math.max(duration, 1)) * 100}%`;
  return (
    <>
      <span aria-hidden className="flex h-1.5 w-16 shrink-0 rounded-full bg-selected">
        <span style={{ width: share(span.start) }} />
        <span style={{ width: share(length) }} className={cn("min-w-1 shrink-0 rounded-full", BAR_COLORS[span.kind])} />
      </span>
      <span className="w-11 shrink-0 whitespace-nowrap text-right text-muted text-xs tabular-nums">
        {span.end === null ? "…" : formatDuration(length)}
      </span>
    </>
  );
}

function StepSummary({ span: { event } }: { span: SpanOf<"step"> }) {
  const counts = countStates([event]);
  return (
    <div className="flex flex-col gap-1 pr-2 pb-1 pl-5 empty:hidden">
      {counts && <p className="text-muted text-xs">Skills at the start: {counts}</p>}
      {event.rehearsal && <RehearsalNote />}
    </div>
  );
}
