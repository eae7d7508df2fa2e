import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "@/components/shell/api";
import type { Skill } from "@/components/skills/skill-address";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { Section } from "@/components/ui/section";
import { SkeletonRows } from "@/components/ui/skeleton";
import { BundledCases, CaseFileButtons } from "./case-files";
import { CaseList } from "./case-list";
import { DraftCasesButton } from "./draft-cases-button";
import { type Proposal, ReviewCasesDialog } from "./review-cases-dialog";
import { StartTrialsButton } from "./start-trials-button";

export function TriggerCases({ skill }: { skill: Skill }) {
  const cases = useQuery(api.triggers.cases.queryOptions({ input: { ref: skill.id } }));
  const [proposal, propose] = useState<Proposal>();
  return (
    <Section
      title="Trigger cases"
      description="A run tries these prompts beside a step's other skills, and tries those skills' prompts too."
    >
      <QueryBoundary query={cases} skeleton={<SkeletonRows rows={4} />}>
        {({ items }) => (
          <>
            <div className="flex flex-wrap gap-2">
              <StartTrialsButton skill={skill} kind="trigger" variant="primary">
                Run on v{skill.version}
              </StartTrialsButton>
              <DraftCasesButton skill={skill} onDrafted={propose} />
              <CaseFileButtons skill={skill} saved={items} onRead={propose} />
            </div>
            <BundledCases skill={skill} saved={items} onRead={propose} />
            <div className="grid items-start gap-4 lg:grid-cols-2">
              <CaseList skill={skill} shouldTrigger all={items} />
              <CaseList skill={skill} shouldTrigger={false} all={items} />
            </div>
          </>
        )}
      </QueryBoundary>
      {proposal && <ReviewCasesDialog skill={skill} proposal={proposal} onClose={() => propose(undefined)} />}
    </Section>
  );
}
