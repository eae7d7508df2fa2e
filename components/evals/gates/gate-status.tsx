import type { Skill } from "@/components/skills/skill-address";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { GateVerdict } from "./gate-verdict";
import { useGate } from "./use-gate";

/** Whether the version on screen may take its repository's gated labels. */
export function GateStatus({ skill }: { skill: Skill }) {
  return (
    <QueryBoundary query={useGate(skill.id, skill.version)} skeleton={null}>
      {(gate) => (
        <GateVerdict
          gate={{ ...gate, labels: gate.labels.filter((label) => !skill.labels.includes(label)) }}
          version={skill.version}
        />
      )}
    </QueryBoundary>
  );
}
