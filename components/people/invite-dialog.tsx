import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useForm } from "react-hook-form";
import { api } from "@/components/shell/api";
import { Checkbox } from "@/components/ui/checkbox";
import { errorMessage } from "@/components/ui/error-message";
import { Field } from "@/components/ui/field";
import { fieldRule, LITERAL_TEXT, TRIMMED } from "@/components/ui/field-rule";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { emailSchema } from "@/lib/features/people/account-schemas";
import type { Team } from "./directory";
import { LinkDialog } from "./link-dialog";

export function InviteDialog({ teams, onClose }: { teams: Team[]; onClose(): void }) {
  const { register, handleSubmit, formState } = useForm({ defaultValues: { email: "", name: "" } });
  const [chosen, setChosen] = useState<string[]>([]);
  const [isAdmin, setIsAdmin] = useState(false);
  const invite = useMutation(api.people.invite.mutationOptions({ gcTime: 0 }));
  if (invite.data) return <LinkDialog name={invite.variables.email} link={invite.data.link} onClose={onClose} />;
  return (
    <FormDialog
      title="Invite a person"
      description="You get a link to send them. They can be granted things before they open it."
      submitLabel="Create the link"
      busy={invite.isPending && "Inviting…"}
      failure={invite.error && { title: "Not invited", message: errorMessage(invite.error) }}
      onSubmit={handleSubmit(({ email, name }) =>
        invite.mutate({ email, name: name || undefined, isAdmin, teams: chosen }),
      )}
      onClose={onClose}
    >
      <Field label="Email" error={formState.errors.email?.message}>
        <Input
          inputMode="email"
          {...LITERAL_TEXT}
          {...register("email", { ...TRIMMED, validate: fieldRule(emailSchema) })}
        />
      </Field>
      <Field label="Name" hint="Optional. They can change it.">
        <Input autoComplete="off" maxLength={100} {...register("name", TRIMMED)} />
      </Field>
      {teams.length > 0 && (
        <fieldset className="min-w-0">
          <legend className="mb-1.5 font-medium">Teams</legend>
          <div className="flex max-h-36 flex-col gap-1.5 overflow-auto rounded-lg border p-3">
            {teams.map(({ name }) => (
              <Checkbox
                key={name}
                label={name}
                checked={chosen.includes(name)}
                onCheckedChange={(on) => setChosen(on ? [...chosen, name] : chosen.filter((other) => other !== name))}
              />
            ))}
          </div>
        </fieldset>
      )}
      <Checkbox checked={isAdmin} onCheckedChange={setIsAdmin} label="Make them a workspace admin" />
    </FormDialog>
  );
}
