import { useQuery } from "@tanstack/react-query";
import { api } from "@/components/shell/api";
import type { Skill } from "@/components/skills/skill-address";
import { Card } from "@/components/ui/card";
import { Section } from "@/components/ui/section";
import { OpenRun } from "../open-run";
import { TestRunHistory } from "../test-run-history";
import { StartTrialsButton } from "../triggers/start-trials-button";
import { useTestView } from "../use-test-view";
import { ImproveResult } from "./improve-result";

export function ImproveSection({ skill }: { skill: Skill }) {
  const { runId } = useTestView();
  const cases = useQuery(api.triggers.cases.queryOptions({ input: { ref: skill.id } })).data?.items;
  return (
    <>
      {runId && <OpenRun id={runId}>{(run) => <ImproveResult skill={skill} run={run} />}</OpenRun>}
      <Section
        title={`The description of v${skill.version}`}
        description="A model rewrites it from the trigger cases that it fails. Each rewrite is scored on cases that were held out from that model."
      >
        <Card className="wrap-anywhere whitespace-pre-wrap px-4 py-3">{skill.description}</Card>
        <StartTrialsButton
          skill={skill}
          kind="improve"
          variant={runId ? "secondary" : "primary"}
          className="self-start"
          disabledReason={cases?.length === 0 && "Add trigger cases first."}
        >
          Improve the description
        </StartTrialsButton>
      </Section>
      <TestRunHistory skill={skill} kind="improve" />
    </>
  );
}
