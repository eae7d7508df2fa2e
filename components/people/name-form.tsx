import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useForm } from "react-hook-form";
import { toast } from "sonner";
import { api } from "@/components/shell/api";
import { useMe } from "@/components/shell/studio-providers";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { TRIMMED } from "@/components/ui/field-rule";
import { Input } from "@/components/ui/input";

export function NameForm({ disabledReason }: { disabledReason: string | false }) {
  const router = useRouter();
  const { register, handleSubmit, formState } = useForm({ defaultValues: { name: useMe().name } });
  const rename = useMutation(
    api.people.rename.mutationOptions({
      onSuccess() {
        toast.success("Name saved");
        router.refresh();
      },
    }),
  );
  return (
    <form onSubmit={handleSubmit((values) => rename.mutate(values))} className="max-w-sm space-y-4">
      <Field label="Name" error={formState.errors.name?.message ?? rename.error?.message}>
        <Input autoComplete="name" maxLength={100} {...register("name", { ...TRIMMED, required: "Enter a name" })} />
      </Field>
      <Button type="submit" loading={rename.isPending} disabledReason={disabledReason}>
        Save name
      </Button>
    </form>
  );
}
