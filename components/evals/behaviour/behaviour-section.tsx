import { useQuery } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { useState } from "react";
import { api } from "@/components/shell/api";
import { needsPermission } from "@/components/shell/needs-permission";
import { EditButton } from "@/components/skills/manage/edit-button";
import { refOf, type Skill } from "@/components/skills/skill-address";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { Section } from "@/components/ui/section";
import { SkeletonRows } from "@/components/ui/skeleton";
import { TestRunHistory } from "../test-run-history";
import { useTestView } from "../use-test-view";
import { BehaviourResult } from "./behaviour-result";
import { CaseList } from "./case-list";
import { NoCases } from "./no-cases";
import { RunBehaviourDialog } from "./run-behaviour-dialog";

export function BehaviourSection({ skill }: { skill: Skill }) {
  const { runId, openRun } = useTestView();
  const [starting, setStarting] = useState(false);
  const query = useQuery(api.behaviour.cases.queryOptions({ input: { ref: refOf(skill, skill.version) } }));
  const runButton = query.data?.exists && (
    <Button
      variant="primary"
      icon={Play}
      disabledReason={
        needsPermission(skill.permissions, "use", "repository") ||
        (query.data.problems.length > 0 && "Fix the cases first.")
      }
      onClick={() => setStarting(true)}
    >
      Run behaviour tests
    </Button>
  );
  return (
    <>
      {runId && <BehaviourResult id={runId} actions={runButton} />}
      <Section title="Cases" description={`From evals/evals.json in v${skill.version}.`} actions={!runId && runButton}>
        <QueryBoundary query={query} skeleton={<SkeletonRows rows={3} />}>
          {({ exists, problems, cases }) => (
            <>
              {!exists && <NoCases skill={skill} />}
              {problems.length > 0 && (
                <Callout tone="danger" title="No case runs until this is fixed" action={<EditButton skill={skill} />}>
                  {problems.map((problem) => (
                    <p key={problem}>{problem}</p>
                  ))}
                </Callout>
              )}
              {cases.length > 0 && <CaseList cases={cases} />}
            </>
          )}
        </QueryBoundary>
      </Section>
      <TestRunHistory skill={skill} kind="behaviour" />
      {starting && <RunBehaviourDialog skill={skill} onStarted={openRun} onClose={() => setStarting(false)} />}
    </>
  );
}
