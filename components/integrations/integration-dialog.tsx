"use client";

import { useMutation } from "@tanstack/react-query";
import { FormProvider, useForm } from "react-hook-form";
import { toast } from "sonner";
import { client } from "@/components/shell/api";
import { needsPermission } from "@/components/shell/needs-permission";
import { errorMessage } from "@/components/ui/error-message";
import { Field } from "@/components/ui/field";
import { fieldRule, LITERAL_TEXT, TRIMMED } from "@/components/ui/field-rule";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { dotlessNameSchema } from "@/lib/features/field-schemas";
import { DocumentFields, type DocumentValues, documentToSend } from "./document-fields";
import { type Integration, TYPE_LABELS } from "./integration-types";

interface IntegrationDialogProps {
  integration?: Integration;
  defaultName?: string;
  onClose(): void;
  onSaved?(name: string): void;
}

type Values = DocumentValues & Pick<Integration, "name" | "type" | "description">;

const TYPES = [
  { type: "openapi", text: "An HTTP API, described by a document" },
  { type: "mcp", text: "A tool server, over HTTP or stdio" },
] as const;

export function IntegrationDialog({ integration, defaultName, onClose, onSaved }: IntegrationDialogProps) {
  const form = useForm<Values>({
    defaultValues: {
      name: integration?.name ?? defaultName ?? "",
      type: integration?.type ?? "openapi",
      description: integration?.description ?? "",
      source: "address",
      documentUrl: integration?.documentUrl ?? "",
      text: "",
    },
  });
  const save = useMutation({
    async mutationFn({ name, type, description, ...values }: Values) {
      const document = type === "openapi" && (await documentToSend(values, integration?.documentUrl));
      const input = { name, type, description, ...document };
      return integration ? client.integrations.update(input) : client.integrations.create(input);
    },
  });
  const submit = form.handleSubmit((values) =>
    save.mutate(values, {
      onSuccess() {
        toast.success(`${integration ? "Saved" : "Added"} ${values.name}`);
        onSaved?.(values.name);
        onClose();
      },
    }),
  );
  const [name, type] = form.watch(["name", "type"]);

  return (
    <FormProvider {...form}>
      <FormDialog
        title={integration ? `Edit ${integration.name}` : "Add an integration"}
        description={
          integration
            ? "Its configs and their credentials stay as they are."
            : "A named set of tools. Its address and credential come next."
        }
        submitLabel={integration ? "Save" : "Add integration"}
        busy={save.isPending && "Saving…"}
        failure={save.error && { title: "Not saved", message: errorMessage(save.error) }}
        disabledReason={integration && needsPermission(integration.permissions, "manage", "integration")}
        onSubmit={submit}
        onClose={onClose}
      >
        {!integration && (
          <>
            <div role="radiogroup" aria-label="Type" className="grid gap-2 sm:grid-cols-2">
              {TYPES.map(({ type, text }) => (
                <label
                  key={type}
                  className="flex cursor-pointer items-start gap-2.5 rounded-lg border border-border-strong p-3 hover:bg-hover has-checked:border-accent has-checked:bg-accent-soft"
                >
                  <input type="radio" value={type} className="mt-1 accent-accent" {...form.register("type")} />
                  <span>
                    <span className="block font-medium">{TYPE_LABELS[type]}</span>
                    <span className="block text-muted text-xs">{text}</span>
                  </span>
                </label>
              ))}
            </div>
            <Field
              label="Name"
              hint={`Skills ask for its tools as ${name || "name"}.tool, so it cannot change later.`}
              error={form.formState.errors.name?.message}
              className="wrap-anywhere"
            >
              <Input
                {...LITERAL_TEXT}
                autoFocus
                placeholder="crm"
                {...form.register("name", { ...TRIMMED, validate: fieldRule(dotlessNameSchema) })}
              />
            </Field>
          </>
        )}
        <Field label="Description" aside="Optional">
          <Input autoComplete="off" maxLength={1000} {...form.register("description")} />
        </Field>
        {type === "openapi" && <DocumentFields replacing={integration !== undefined} />}
      </FormDialog>
    </FormProvider>
  );
}
