"use client";

import { FormProvider } from "react-hook-form";
import { needsPermission } from "@/components/shell/needs-permission";
import { useMe } from "@/components/shell/studio-providers";
import { Callout } from "@/components/ui/callout";
import { Field } from "@/components/ui/field";
import { fieldRule, LITERAL_TEXT, TRIMMED } from "@/components/ui/field-rule";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { addressSchema, nameSchema } from "@/lib/features/field-schemas";
import { needsCredential } from "./config-status";
import { CredentialFields } from "./credential-fields";
import { ProgramFields } from "./program-fields";
import { SampleTokenNote } from "./sample-token-note";
import { type ConfigDialogProps, useConfigForm } from "./use-config-form";

const ADDRESSES = {
  openapi: { placeholder: "https://api.example.com/v1", hint: "The document's paths are added to it." },
  mcp: { placeholder: "https://mcp.example.com/mcp", hint: "The server's streamable HTTP endpoint." },
};

const TRANSPORTS = [
  { value: "http", label: "Remote server" },
  { value: "stdio", label: "Local program (stdio)" },
] as const;

export function ConfigDialog(props: ConfigDialogProps) {
  const { integration, config, onClose } = props;
  const { form, stored, saved, submit, submitLabel, awaitsSignIn, fillToken, pending, failure } = useConfigForm(props);
  const { errors } = form.formState;
  const [name, url, secret, transport] = form.watch(["name", "url", "secret", "transport"]);
  const { isAdmin } = useMe();
  const adminsOnly = transport === "stdio" && !isAdmin && "Only a workspace admin can change what a config runs.";
  const focusSecret = config !== undefined && config.authType !== "none" && needsCredential(config);
  const named = integration.configs.length === 0 || props.defaultName !== undefined;
  const { placeholder, hint } = ADDRESSES[integration.type];

  return (
    <FormProvider {...form}>
      <FormDialog
        title={stored ? `Connect ${integration.name}/${name}` : `Add a config to ${integration.name}`}
        description="A config is an address and a credential. Saving tests the connection."
        submitLabel={submitLabel}
        busy={pending && "Connecting…"}
        saved={saved}
        failure={failure}
        disabledReason={adminsOnly || (config && needsPermission(config.permissions, "manage", "config"))}
        onSubmit={submit}
        onClose={onClose}
      >
        {!stored && (
          <Field
            label="Name"
            hint="Agents pick a config by name, such as prod or sandbox."
            error={errors.name?.message}
          >
            <Input
              {...LITERAL_TEXT}
              autoFocus={!named}
              {...form.register("name", { ...TRIMMED, validate: fieldRule(nameSchema) })}
            />
          </Field>
        )}
        {integration.type === "mcp" && isAdmin && (
          <SegmentedControl
            label="Kind of server"
            options={TRANSPORTS}
            value={transport}
            onValueChange={(value) => form.setValue("transport", value)}
          />
        )}
        {transport === "stdio" ? (
          <ProgramFields stored={stored} />
        ) : (
          <>
            <Field label="Address" hint={!config?.sample && hint} error={errors.url?.message}>
              <Input
                {...LITERAL_TEXT}
                inputMode="url"
                placeholder={placeholder}
                autoFocus={named}
                {...form.register("url", { ...TRIMMED, validate: fieldRule(addressSchema) })}
              />
            </Field>
            <CredentialFields integrationType={integration.type} stored={stored} focusSecret={focusSecret} />
          </>
        )}
        {awaitsSignIn && <Callout title="Saved">Connect it next: you sign in, and come back to this page.</Callout>}
        {config?.sample && url === config.url && <SampleTokenNote typed={secret} onToken={fillToken} />}
      </FormDialog>
    </FormProvider>
  );
}
