"use client";

import { useMutation } from "@tanstack/react-query";
import { useForm } from "react-hook-form";
import { api } from "@/components/shell/api";
import { Button } from "@/components/ui/button";
import { CodeBlock } from "@/components/ui/code-block";
import { Dialog } from "@/components/ui/dialog";
import { errorMessage } from "@/components/ui/error-message";
import { Field } from "@/components/ui/field";
import { TRIMMED } from "@/components/ui/field-rule";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { expiryInDays } from "@/lib/features/people/key-expiry";
import { SCOPE_MEANINGS, SCOPES, type Scope } from "@/lib/platform/operation/scopes";

const LIFETIMES = [7, 30, 90, 365];

export function CreateKeyDialog({ serviceAccount, onClose }: { serviceAccount?: string; onClose(): void }) {
  const { register, handleSubmit, watch, formState } = useForm({
    defaultValues: { name: "", scope: "full" as Scope, days: "90" },
  });
  const create = useMutation(api.keys.create.mutationOptions({ gcTime: 0 }));
  if (create.data) return <NewKeyDialog apiKey={create.data.key} onClose={onClose} />;
  return (
    <FormDialog
      title="Create an API key"
      description={`It acts as ${serviceAccount ?? "you"}, within its scope, until it expires or is revoked.`}
      submitLabel="Create key"
      busy={create.isPending && "Creating…"}
      failure={create.error && { title: "Not created", message: errorMessage(create.error) }}
      onSubmit={handleSubmit(({ days, ...values }) =>
        create.mutate({ ...values, serviceAccount, expiresAt: expiryInDays(Number(days)) }),
      )}
      onClose={onClose}
    >
      <Field label="Name" hint="Where it will be used, such as laptop or CI." error={formState.errors.name?.message}>
        <Input autoComplete="off" maxLength={100} {...register("name", { ...TRIMMED, required: "Name the key" })} />
      </Field>
      <Field label="Scope" hint={`${SCOPE_MEANINGS[watch("scope")]}.`}>
        <Select {...register("scope")}>
          {SCOPES.map((scope) => (
            <option key={scope}>{scope}</option>
          ))}
        </Select>
      </Field>
      <Field label="Expires">
        <Select {...register("days")}>
          {LIFETIMES.map((days) => (
            <option key={days} value={days}>
              In {days} days
            </option>
          ))}
          <option value={0}>Never</option>
        </Select>
      </Field>
    </FormDialog>
  );
}

function NewKeyDialog({ apiKey, onClose }: { apiKey: string; onClose(): void }) {
  return (
    <Dialog
      open
      onOpenChange={onClose}
      // As a form, it stays open on a stray click outside.
      onSubmit={onClose}
      size="lg"
      title="Copy your key now"
      description="It is shown only this once. If you lose it, revoke it and create another."
      bodyClassName="space-y-3"
      footer={
        <Button type="submit" variant="primary">
          Done
        </Button>
      }
    >
      <CodeBlock title="API key" code={apiKey} />
      <CodeBlock
        title="For the CLI, paste this into a shell"
        code={`export SKILLYARD_URL='${window.location.origin}'\nexport SKILLYARD_API_KEY='${apiKey}'`}
      />
      <p className="text-muted">
        Scripts send it in the header <code className="font-mono text-text text-xs">Authorization: Bearer KEY</code>.
      </p>
    </Dialog>
  );
}
