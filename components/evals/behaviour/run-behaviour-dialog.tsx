import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "@/components/shell/api";
import type { Skill } from "@/components/skills/skill-address";
import { Checkbox } from "@/components/ui/checkbox";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import { RunTestDialog } from "../run-test-dialog";

type RunBehaviourDialogProps = { skill: Skill; onStarted(id: string): void; onClose(): void };

export function RunBehaviourDialog({ skill, onStarted, onClose }: RunBehaviourDialogProps) {
  const [grader, setGrader] = useState("");
  const [compare, setCompare] = useState(true);
  const models = useQuery(api.models.list.queryOptions());
  const graders = models.data?.items.filter(({ provider, keyMissing }) => provider !== "rehearsal" && !keyMissing);
  const start = useMutation(api.behaviour.run.mutationOptions({ onSuccess: ({ id }) => onStarted(id) }));
  return (
    <RunTestDialog
      skill={skill}
      title="Run behaviour tests"
      onRun={(target) => start.mutateAsync({ ...target, compare, grader: grader || undefined })}
      onClose={onClose}
    >
      <Field label="Grader" hint="It judges the assertions, and must quote its evidence." error={models.error?.message}>
        <Select value={grader} onChange={(event) => setGrader(event.target.value)}>
          <option value="">The step's model</option>
          {graders?.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </Select>
      </Field>
      <Checkbox label="Compare with the attached version and no skill" checked={compare} onCheckedChange={setCompare} />
    </RunTestDialog>
  );
}
