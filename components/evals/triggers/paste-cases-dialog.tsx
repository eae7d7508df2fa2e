import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import type { Skill } from "@/components/skills/skill-address";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Textarea } from "@/components/ui/textarea";
import { readPastedCases } from "@/lib/engine/evals/triggers/trigger-cases";
import { useAddCases } from "./use-add-cases";

type PasteCasesDialogProps = { skill: Skill; shouldTrigger: boolean; onClose(): void };

export function PasteCasesDialog({ skill, shouldTrigger, onClose }: PasteCasesDialogProps) {
  const [text, setText] = useState("");
  const add = useAddCases();
  const save = useMutation({
    meta: { keepsQueries: true },
    mutationFn: async () =>
      add.mutateAsync({ ref: skill.id, skillName: skill.name, cases: readPastedCases(text, shouldTrigger) }),
    onSuccess: onClose,
  });
  return (
    <FormDialog
      title={`Prompts that should ${shouldTrigger ? "" : "not "}fire ${skill.name}`}
      description="They hold for every version of the skill."
      submitLabel="Save"
      busy={save.isPending && "Saving…"}
      failure={save.error && { title: "Nothing was saved", message: save.error.message }}
      disabledReason={!text.trim() && "Write a prompt first."}
      onSubmit={() => save.mutate()}
      onClose={onClose}
    >
      <Field label="Prompts" hint="One on each line. A pasted JSON list of cases keeps its own verdicts.">
        <Textarea autoFocus rows={8} value={text} onChange={({ target }) => setText(target.value)} />
      </Field>
    </FormDialog>
  );
}
