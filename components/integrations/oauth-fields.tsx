"use client";

import type { ReactNode } from "react";
import { useFormContext } from "react-hook-form";
import { Checkbox } from "@/components/ui/checkbox";
import { Disclosure } from "@/components/ui/disclosure";
import { Field } from "@/components/ui/field";
import { fieldRule, LITERAL_TEXT, TRIMMED } from "@/components/ui/field-rule";
import { Input } from "@/components/ui/input";
import { addressSchema } from "@/lib/features/field-schemas";
import { clientIdSchema, OAUTH_RETURN_PATH, scopeSchema } from "@/lib/features/integrations/config-auth";
import type { ConfigValues } from "./config-values";

/** `children` is the client secret's field. */
export function SignInFields({ children }: { children: ReactNode }) {
  const [clientId, scope] = useFormContext<ConfigValues>().watch(["clientId", "scope"]);
  return (
    <Disclosure title="Client and scope" meta="Optional" defaultOpen={Boolean(clientId || scope)}>
      <div className="space-y-4">
        <ClientIdField
          hint={`Leave it blank and Skillyard registers itself. A client of your own needs the redirect address ${window.location.origin}${OAUTH_RETURN_PATH}`}
        />
        {clientId && children}
        <ScopeField hint="Leave it blank to ask for what the server suggests." />
      </div>
    </Disclosure>
  );
}

export function ClientCredentialsFields({ children }: { children: ReactNode }) {
  const { register, watch, setValue, formState } = useFormContext<ConfigValues>();
  return (
    <>
      <Field label="Token address" error={formState.errors.tokenUrl?.message}>
        <Input
          {...LITERAL_TEXT}
          inputMode="url"
          placeholder="https://login.example.com/oauth/token"
          {...register("tokenUrl", { ...TRIMMED, validate: fieldRule(addressSchema) })}
        />
      </Field>
      <ClientIdField />
      {children}
      <ScopeField hint="Optional. Put spaces between scopes." />
      <Checkbox
        label="Send the secret in the request body, not as HTTP Basic"
        checked={watch("secretInBody")}
        onCheckedChange={(checked) => setValue("secretInBody", checked)}
      />
    </>
  );
}

function ClientIdField({ hint }: { hint?: string }) {
  const { register, formState } = useFormContext<ConfigValues>();
  const validate = (id: string, { authType }: ConfigValues) =>
    id || authType === "client_credentials" ? fieldRule(clientIdSchema)(id) : undefined;
  return (
    <Field label="Client ID" hint={hint} error={formState.errors.clientId?.message}>
      <Input {...LITERAL_TEXT} {...register("clientId", { ...TRIMMED, validate })} />
    </Field>
  );
}

function ScopeField({ hint }: { hint: string }) {
  const { register, formState } = useFormContext<ConfigValues>();
  return (
    <Field label="Scope" hint={hint} error={formState.errors.scope?.message}>
      <Input {...LITERAL_TEXT} {...register("scope", { validate: fieldRule(scopeSchema) })} />
    </Field>
  );
}
