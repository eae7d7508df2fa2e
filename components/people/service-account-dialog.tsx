import { useMutation } from "@tanstack/react-query";
import { useForm } from "react-hook-form";
import { api } from "@/components/shell/api";
import { errorMessage } from "@/components/ui/error-message";
import { Field } from "@/components/ui/field";
import { fieldRule, LITERAL_TEXT, TRIMMED } from "@/components/ui/field-rule";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { nameSchema } from "@/lib/features/field-schemas";
import type { Account } from "./directory";

export function ServiceAccountDialog({ accounts, onClose }: { accounts: Account[]; onClose(): void }) {
  const { register, handleSubmit, formState } = useForm({ defaultValues: { name: "" } });
  const save = useMutation(api.people.saveServiceAccount.mutationOptions({ onSuccess: onClose }));
  const validate = (name: string) =>
    accounts.some((other) => other.name === name) ? "That name is taken" : fieldRule(nameSchema)(name);
  return (
    <FormDialog
      title="New service account"
      description="It has no password. It calls the API with keys, and may do what it is granted."
      submitLabel="Create"
      busy={save.isPending && "Creating…"}
      failure={save.error && { title: "Not created", message: errorMessage(save.error) }}
      onSubmit={handleSubmit((values) => save.mutate(values))}
      onClose={onClose}
    >
      <Field label="Name" hint="Such as ci or website." error={formState.errors.name?.message}>
        <Input {...LITERAL_TEXT} {...register("name", { ...TRIMMED, validate })} />
      </Field>
    </FormDialog>
  );
}
