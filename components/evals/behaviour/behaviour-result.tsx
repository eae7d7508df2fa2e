import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "@/components/shell/api";
import { Card } from "@/components/ui/card";
import { Disclosure } from "@/components/ui/disclosure";
import { formatCount, formatDuration } from "@/components/ui/format";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { Section } from "@/components/ui/section";
import { SkeletonRows } from "@/components/ui/skeleton";
import { TestRunProgress } from "../test-run-progress";
import { useTestRun, whileRunning } from "../use-test-run";
import { ARM_COLUMNS, type Arm, armName, type Result, tokensText } from "./arms";
import { AttemptColumn } from "./attempt-column";
import { titleOf } from "./case-list";
import { OutcomeStatus } from "./outcome-status";

export function BehaviourResult({ id, actions }: { id: string; actions: ReactNode }) {
  // For its refresh of the history and the gates, once the run ends.
  useTestRun(id);
  const query = useQuery(
    api.behaviour.result.queryOptions({ input: { id }, refetchInterval: ({ state }) => whileRunning(state.data?.run) }),
  );
  return (
    <Section title="Results" actions={actions}>
      <QueryBoundary query={query} skeleton={<SkeletonRows rows={4} />}>
        {({ run, arms, cases, grader, graderUsage }) => (
          <>
            <TestRunProgress run={run} />
            <div className={ARM_COLUMNS}>
              {arms.map((arm) => (
                <ArmTotals key={arm.arm} arm={arm} total={run.total / arms.length} />
              ))}
            </div>
            {cases.length > 0 && (
              <Card className="divide-y">
                {cases.map((each) => (
                  <CaseRow key={`${id} ${each.id}`} result={each} arms={arms} running={run.status === "running"} />
                ))}
              </Card>
            )}
            {graderUsage.input !== null && (
              <p className="text-muted text-xs">
                Grading by {grader} took another {tokensText(graderUsage)}.
              </p>
            )}
          </>
        )}
      </QueryBoundary>
    </Section>
  );
}

function ArmTotals({ arm, total }: { arm: Arm; total: number }) {
  const { passed, failed, errors, ungraded } = arm.verdicts;
  const unknown = [
    arm.cases.errors > 0 && `${formatCount(arm.cases.errors, "case")} ended in an error.`,
    ungraded > 0 && `${formatCount(ungraded, "assertion")} not graded.`,
    arm.withheld && `This version was withheld. ${arm.withheld}`,
  ].filter(Boolean);
  return (
    <Card role="group" aria-label={`Totals: ${armName(arm)}`} className="px-4 py-3">
      <h3 className="font-medium text-muted text-xs">{armName(arm)}</h3>
      <p className="font-semibold text-lg tabular-nums">
        {arm.cases.passed} of {formatCount(total, "case")} passed
      </p>
      <p className="text-muted">
        {passed} of {passed + failed + errors + ungraded} checks and assertions
      </p>
      <p className="text-muted">
        {tokensText(arm.usage)} · {formatDuration(arm.milliseconds)}
      </p>
      {unknown.length > 0 && <p className="mt-1 text-warning">{unknown.join(" ")}</p>}
    </Card>
  );
}

function CaseRow({ result, arms, running }: { result: Result["cases"][number]; arms: Arm[]; running: boolean }) {
  const columns = arms.map((arm) => ({ arm, attempt: result.attempts.find((each) => each.arm === arm.arm) }));
  const outcomes = columns.map(({ arm, attempt }, index) => (
    <span
      key={arm.arm}
      className={index === 0 ? "flex items-center gap-1.5 lg:w-44" : "hidden w-44 items-center gap-1.5 lg:flex"}
    >
      <span className="max-lg:sr-only">{armName(arm)}</span>
      {attempt && <OutcomeStatus outcome={attempt.outcome} />}
    </span>
  ));
  return (
    <Disclosure className="px-4 py-1.5" title={titleOf(result)} meta={<span className="flex gap-2">{outcomes}</span>}>
      <p className="wrap-anywhere mb-3 max-h-40 overflow-auto whitespace-pre-wrap text-muted">{result.prompt}</p>
      <div className={`${ARM_COLUMNS} pb-2.5`}>
        {columns.map(({ arm, attempt }) => (
          <AttemptColumn key={arm.arm} name={armName(arm)} attempt={attempt} running={running} />
        ))}
      </div>
    </Disclosure>
  );
}
