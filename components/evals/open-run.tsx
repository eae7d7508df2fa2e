import { X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "@/components/ui/icon-button";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { Section } from "@/components/ui/section";
import { SkeletonRows } from "@/components/ui/skeleton";
import { TestRunProgress } from "./test-run-progress";
import { type TestRun, useTestRun } from "./use-test-run";
import { useTestView } from "./use-test-view";

type OpenRunProps = { id: string; actions?(run: TestRun): ReactNode; children(run: TestRun): ReactNode };

/** It is chosen in the history, which may be far below. */
const reveal = (top: HTMLElement | null) => void top?.scrollIntoView({ block: "nearest" });

/** `actions` are offered once the run has ended. */
export function OpenRun({ id, actions, children }: OpenRunProps) {
  const { openRun } = useTestView();
  const query = useTestRun(id);
  return (
    <Section
      title={
        <span key={id} ref={reveal} className="scroll-mt-5">
          Results
        </span>
      }
      actions={<IconButton size="sm" icon={X} label="Close the results" onClick={() => openRun(null)} />}
    >
      <QueryBoundary query={query} skeleton={<SkeletonRows rows={4} />}>
        {(run) => (
          <div key={id} className="flex flex-col gap-5">
            <TestRunProgress run={run} actions={run.status !== "running" && actions?.(run)} />
            {children(run)}
          </div>
        )}
      </QueryBoundary>
    </Section>
  );
}
