import type { Skill } from "@/components/skills/skill-address";
import { OpenRun } from "../open-run";
import { TestRunHistory } from "../test-run-history";
import type { TestRun } from "../use-test-run";
import { useTestView } from "../use-test-view";
import { StartTrialsButton } from "./start-trials-button";
import { TriggerCases } from "./trigger-cases";
import { TriggerResult } from "./trigger-result";

export function TriggerSection({ skill }: { skill: Skill }) {
  const { runId } = useTestView();
  const actions = (run: TestRun) => (
    <>
      {run.passed === false && !run.estimate && (
        <StartTrialsButton skill={skill} kind="improve" initial={run} size="sm">
          Improve the description
        </StartTrialsButton>
      )}
      <StartTrialsButton skill={skill} kind="trigger" initial={run} size="sm">
        Run again{run.version !== skill.version && ` on v${skill.version}`}
      </StartTrialsButton>
    </>
  );
  return (
    <>
      {runId && (
        <OpenRun id={runId} actions={actions}>
          {(run) => <TriggerResult run={run} />}
        </OpenRun>
      )}
      <TriggerCases skill={skill} />
      <TestRunHistory skill={skill} kind="trigger" />
    </>
  );
}
