import { useQuery } from "@tanstack/react-query";
import { api } from "@/components/shell/api";
import { Callout } from "@/components/ui/callout";
import { Card } from "@/components/ui/card";
import { cn } from "@/components/ui/cn";
import { formatCount } from "@/components/ui/format";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { SkeletonRows } from "@/components/ui/skeleton";
import type { Outputs } from "@/lib/api/client";
import { type TestRun, whileRunning } from "../use-test-run";
import { ConfusionMatrix } from "./confusion-matrix";
import { ScoreTable } from "./score-table";
import { verdictText } from "./use-add-cases";

type Result = Outputs["triggers"]["result"];

export function TriggerResult({ run }: { run: TestRun }) {
  const query = useQuery(
    api.triggers.result.queryOptions({ input: { id: run.id }, refetchInterval: whileRunning(run) }),
  );
  return (
    <QueryBoundary query={query} skeleton={<SkeletonRows rows={4} />}>
      {(result) => (
        <>
          <Totals {...result} />
          {result.neighbours?.notes.map((note) => (
            <Callout key={note} tone="neutral">
              {note}
            </Callout>
          ))}
          {result.neighbours === null && (
            <Callout tone="neutral">
              This run was given its own cases, so it skipped the neighbours and passes no gate.
            </Callout>
          )}
          <ConfusionMatrix skill={result.skill} {...result.matrix} />
          <ScoreTable
            title="Its own prompts"
            rows={result.cases.map((each) => ({
              ...each,
              expectation: verdictText(each.shouldTrigger),
              failure: each.shouldTrigger ? "Missed" : "Misfired",
            }))}
          />
          <ScoreTable
            title="The neighbours' prompts"
            rows={result.neighbourCases.map((each) => ({
              ...each,
              expectation: each.shared ? `Should fire both this and ${each.owner}` : `Should fire ${each.owner}`,
              failure: "Taken",
            }))}
          />
        </>
      )}
    </QueryBoundary>
  );
}

function Totals({ totals, cases, neighbourCases }: Result) {
  const passedOf = (shouldTrigger: boolean) => {
    const judged = cases.filter((each) => each.shouldTrigger === shouldTrigger && each.status !== "errored");
    const count = judged.filter(({ status }) => status === "passed").length;
    return { count, of: judged.length, tone: count < judged.length && "text-danger" };
  };
  const errored = totals.errored + totals.neighboursErrored;
  const figures = [
    { label: "Fired when it should", ...passedOf(true) },
    { label: "Kept out when it should", ...passedOf(false) },
    {
      label: "Taken from neighbours",
      count: totals.taken,
      of: neighbourCases.length,
      tone: totals.taken && "text-danger",
    },
    {
      label: "Ended in errors",
      count: errored,
      of: cases.length + neighbourCases.length,
      tone: errored && "text-warning",
    },
  ];
  return (
    <div className="grid grid-cols-2 gap-3 lg:grid-cols-4">
      {figures.map(({ label, count, of, tone }) => (
        <Card key={label} role="group" aria-label={label} className="px-4 py-3">
          <p className="text-muted text-xs">{label}</p>
          <p className="text-muted tabular-nums">
            <span className={cn("font-semibold text-lg text-text", tone)}>{count}</span> of {formatCount(of, "prompt")}
          </p>
        </Card>
      ))}
    </div>
  );
}
