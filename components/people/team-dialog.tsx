import { useMutation } from "@tanstack/react-query";
import { useForm } from "react-hook-form";
import { api } from "@/components/shell/api";
import { errorMessage } from "@/components/ui/error-message";
import { Field } from "@/components/ui/field";
import { fieldRule, LITERAL_TEXT, TRIMMED } from "@/components/ui/field-rule";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { teamNameSchema } from "@/lib/features/people/account-schemas";
import type { Team } from "./directory";

interface TeamDialogProps {
  /** The one to edit. */
  team?: Team;
  /** Those whose names are taken. */
  teams?: Team[];
  onSaved?(id: string): void;
  onClose(): void;
}

export function TeamDialog({ team, teams = [], onSaved, onClose }: TeamDialogProps) {
  const { register, handleSubmit, formState } = useForm({
    defaultValues: { name: team?.name ?? "", ssoGroup: team?.ssoGroup ?? "" },
  });
  const save = useMutation(
    api.teams.save.mutationOptions({
      onSuccess({ id }) {
        onClose();
        onSaved?.(id);
      },
    }),
  );
  const validate = (name: string) =>
    teams.some((other) => other.name === name) ? "That name is taken" : fieldRule(teamNameSchema)(name);
  return (
    <FormDialog
      title={team ? `Edit ${team.name}` : "New team"}
      description={
        team
          ? "Changing the group removes the members who came from the old one."
          : "Its members have whatever it is granted."
      }
      submitLabel={team ? "Save" : "Create"}
      busy={save.isPending && "Saving…"}
      failure={save.error && { title: "Not saved", message: errorMessage(save.error) }}
      onSubmit={handleSubmit((values) => save.mutate(values))}
      onClose={onClose}
    >
      {!team && (
        <Field label="Name" error={formState.errors.name?.message}>
          <Input {...LITERAL_TEXT} maxLength={100} {...register("name", { ...TRIMMED, validate })} />
        </Field>
      )}
      <Field
        label="Single sign-on group"
        hint="Optional. People join or leave the team each time they sign in with single sign-on."
      >
        <Input {...LITERAL_TEXT} maxLength={500} {...register("ssoGroup")} />
      </Field>
    </FormDialog>
  );
}
