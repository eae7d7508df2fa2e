import { CircleCheck, CircleStop, CircleX, Drama, TriangleAlert } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import { Status } from "@/components/ui/status";
import type { TestRun } from "./use-test-run";

const LOOKS = {
  running: { tone: "info", busy: true, children: "Running" },
  cancelled: { icon: CircleStop, children: "Cancelled" },
  failed: { tone: "warning", icon: TriangleAlert, children: "Broke off" },
  passed: { tone: "success", icon: CircleCheck, children: "Passed" },
  missed: { tone: "danger", icon: CircleX, children: "Failed" },
  improved: { tone: "success", icon: CircleCheck, children: "Found a better one" },
  unimproved: { children: "Found none better" },
} as const;

function lookOf({ status, kind, passed }: TestRun): keyof typeof LOOKS {
  if (status !== "completed") return status;
  if (kind === "improve") return passed ? "improved" : "unimproved";
  return passed ? "passed" : "missed";
}

export function TestRunStatus({ run }: { run: TestRun }) {
  return (
    <span className="inline-flex flex-wrap items-center gap-x-2 gap-y-0.5">
      <Status {...LOOKS[lookOf(run)]} />
      {run.estimate && (
        <Badge tone="warning" icon={Drama}>
          Estimate
        </Badge>
      )}
    </span>
  );
}
