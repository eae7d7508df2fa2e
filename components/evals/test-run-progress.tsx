import { useMutation } from "@tanstack/react-query";
import { CircleStop, Drama } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/components/shell/api";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { formatNumber } from "@/components/ui/format";
import { ProgressBar } from "@/components/ui/progress-bar";
import { RelativeTime } from "@/components/ui/relative-time";
import { TestRunStatus } from "./test-run-status";
import type { TestRun } from "./use-test-run";

export function TestRunProgress({ run, actions }: { run: TestRun; actions?: ReactNode }) {
  const cancel = useMutation(api.tests.cancel.mutationOptions());
  const running = run.status === "running";
  return (
    <div className="flex flex-col gap-3">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1.5">
        <span role="status" className="flex">
          <TestRunStatus run={run} />
        </span>
        <p className="wrap-anywhere min-w-48 flex-1 text-muted">
          v{run.version} in {run.agent}, step {run.step}, on the model {run.model}. Started by {run.author}{" "}
          <RelativeTime date={run.at} />.
        </p>
        {run.status !== "completed" && (
          <span className="text-muted text-xs tabular-nums">
            {formatNumber(run.done)} of {formatNumber(run.total)} done
          </span>
        )}
        {running && (
          <Button size="sm" icon={CircleStop} loading={cancel.isPending} onClick={() => cancel.mutate({ id: run.id })}>
            Cancel
          </Button>
        )}
        {actions}
      </div>
      {running && <ProgressBar label="Test progress" value={run.done} max={run.total} />}
      {running && cancel.error && <Callout tone="danger">{cancel.error.message}</Callout>}
      {run.error && (
        <Callout tone="danger" title="The test broke off">
          {run.error}
        </Callout>
      )}
      {run.estimate && <EstimateNotice />}
    </div>
  );
}

export function EstimateNotice() {
  return (
    <Callout tone="warning" icon={Drama}>
      Rehearsal is not a language model, so its results are estimates and pass no gate.
    </Callout>
  );
}
