import type { Skill } from "@/components/skills/skill-address";
import { PageBody } from "@/components/ui/page-body";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { BehaviourSection } from "./behaviour/behaviour-section";
import { GateStatus } from "./gates/gate-status";
import { ImproveSection } from "./improve/improve-section";
import { TriggerSection } from "./triggers/trigger-section";
import { useTestView } from "./use-test-view";

const SECTIONS = [
  { value: "trigger", label: "Triggers" },
  { value: "improve", label: "Description" },
  { value: "behaviour", label: "Behaviour" },
] as const;

export function TestsTab({ skill }: { skill: Skill }) {
  const { section, openSection } = useTestView();
  return (
    <PageBody className="flex flex-col gap-6 pt-5">
      <GateStatus skill={skill} />
      <SegmentedControl label="Kind of test" options={SECTIONS} value={section} onValueChange={openSection} />
      {section === "trigger" && <TriggerSection skill={skill} />}
      {section === "improve" && <ImproveSection skill={skill} />}
      {section === "behaviour" && <BehaviourSection skill={skill} />}
    </PageBody>
  );
}
