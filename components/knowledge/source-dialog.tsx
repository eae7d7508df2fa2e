import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useForm } from "react-hook-form";
import { client } from "@/components/shell/api";
import { errorMessage } from "@/components/ui/error-message";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { Textarea } from "@/components/ui/textarea";
import { nameSchema } from "@/lib/features/field-schemas";
import type { Source } from "./source";

/** Creates a source and opens it, or changes the one given. */
export function SourceDialog({ source, onClose }: { source?: Source; onClose(): void }) {
  const router = useRouter();
  const defaultValues = { name: source?.name ?? "", description: source?.description ?? "" };
  const { register, handleSubmit, formState } = useForm({ defaultValues });
  const save = useMutation({
    mutationFn: (values: typeof defaultValues) => client.knowledge[source ? "update" : "create"](values),
    onSuccess: (_, { name }) => (source ? onClose() : router.push(`/knowledge/${name}`)),
  });
  const validate = (name: string) => nameSchema.safeParse(name).error?.issues[0]?.message;
  return (
    <FormDialog
      title={source ? `Edit ${source.name}` : "New knowledge source"}
      description={source ? "Agents refer to it by name, so the name stays." : "It is private until you share it."}
      submitLabel={source ? "Save" : "Create"}
      busy={(save.isPending || save.isSuccess) && "Saving…"}
      failure={save.error && { title: "It was not saved", message: errorMessage(save.error) }}
      onSubmit={handleSubmit((values) => save.mutate(values))}
      onClose={onClose}
    >
      {!source && (
        <Field label="Name" error={formState.errors.name?.message}>
          <Input placeholder="handbook" autoComplete="off" {...register("name", { validate })} />
        </Field>
      )}
      <Field label="Description" aside="Optional">
        <Textarea maxLength={1000} {...register("description")} />
      </Field>
    </FormDialog>
  );
}
