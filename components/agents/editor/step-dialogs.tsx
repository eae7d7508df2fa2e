import { toast } from "sonner";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { errorMessage } from "@/components/ui/error-message";
import { formatCount, formatList } from "@/components/ui/format";
import { placeholdersIn } from "@/lib/engine/runtime/step-placeholders";
import type { Step } from "@/lib/features/agents/agent-definition";
import { dotlessNameSchema } from "@/lib/features/field-schemas";
import { addStep, renameStep, restoreStep } from "../draft-edits";
import { NameDialog } from "../name-dialog";
import { useEditor } from "./editor-context";
import { usePlace } from "./use-place";

export function StepNameDialog({ current, onClose }: { current?: string; onClose: () => void }) {
  const { state, autosave } = useEditor();
  const { showStep } = usePlace();
  const isFree = (name: string) => name === current || state.draft.steps.every((step) => step.name !== name);
  return (
    <NameDialog
      title={current ? `Rename ${current}` : "Add a step"}
      hint={current ? "Instructions that use its output are updated." : "It runs last, and writes the reply."}
      submitLabel={current ? "Rename" : "Add step"}
      defaultName={current}
      schema={dotlessNameSchema.refine(isFree, "Another step has this name")}
      onClose={onClose}
      onSubmit={(name) => {
        autosave.edit((draft) => (current ? renameStep(draft, current, name) : addStep(draft, name)));
        void showStep(name);
      }}
    />
  );
}

export function RemoveStepDialog({ step, onClose }: { step: Step; onClose: () => void }) {
  const { state, autosave } = useEditor();
  const others = state.draft.steps.filter((other) => other !== step);
  const readers = others.filter(({ instructions }) => placeholdersIn(instructions).includes(step.name));

  function remove() {
    const index = state.draft.steps.indexOf(step);
    autosave.edit((draft) => ({ ...draft, steps: others }));
    function undo() {
      try {
        autosave.edit((draft) => restoreStep(draft, step, index));
      } catch (error) {
        toast.error(errorMessage(error));
      }
    }
    toast(`Removed the step ${step.name}`, { action: { label: "Undo", onClick: undo } });
  }

  return (
    <ConfirmDialog
      open
      onOpenChange={onClose}
      title={`Remove the step ${step.name}?`}
      description={`It leaves the draft with its instructions and ${formatCount(step.skills.length, "attached skill")}.`}
      confirmLabel="Remove step"
      onConfirm={remove}
    >
      {readers.length > 0 && `Its output is used by ${formatList(readers.map(({ name }) => name))}.`}
    </ConfirmDialog>
  );
}
