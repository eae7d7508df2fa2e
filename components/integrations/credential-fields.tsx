"use client";

import { useFormContext } from "react-hook-form";
import { Field } from "@/components/ui/field";
import { LITERAL_TEXT, TRIMMED } from "@/components/ui/field-rule";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { headerSecretSchema, secretSchema } from "@/lib/features/field-schemas";
import type { ConfigValues } from "./config-values";
import { AUTH_LABELS, type Integration } from "./integration-types";
import { ClientCredentialsFields, SignInFields } from "./oauth-fields";
import { SecretField } from "./secret-field";
import type { StoredValues } from "./use-config-form";

const SECRET_LABELS = {
  bearer: "Token",
  header: "Header value",
  basic: "Password",
  oauth: "Client secret",
  client_credentials: "Client secret",
};

interface CredentialFieldsProps {
  integrationType: Integration["type"];
  stored?: StoredValues;
  focusSecret: boolean;
}

export function CredentialFields({ integrationType, stored, focusSecret }: CredentialFieldsProps) {
  const { register, watch, formState } = useFormContext<ConfigValues>();
  const [url, authType, tokenUrl] = watch(["url", "authType", "tokenUrl"]);
  const types = Object.entries(AUTH_LABELS).filter(([type]) => type !== "oauth" || integrationType === "mcp");
  const getsTokens = authType === "client_credentials";
  const secret = authType !== "none" && (
    <SecretField
      label={SECRET_LABELS[authType]}
      schema={authType === "basic" ? secretSchema : headerSecretSchema}
      stored={stored?.hasSecret ?? false}
      boundTo={getsTokens ? "address, token address or type" : "address or type"}
      moved={url !== stored?.url || authType !== stored.authType || (getsTokens && tokenUrl !== stored.tokenUrl)}
      optional={authType === "oauth"}
      autoFocus={focusSecret && authType === stored?.authType && !formState.isDirty}
    />
  );
  const hint =
    authType === "oauth"
      ? "You sign in once. Every agent that uses this config then acts as that account."
      : authType === "none" && stored?.hasSecret && "Saving removes the stored credential.";
  return (
    <>
      <div className="flex gap-4 *:flex-1 max-sm:flex-col">
        <Field label="Authentication" hint={hint}>
          <Select {...register("authType")}>
            {types.map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </Select>
        </Field>
        {authType === "header" && (
          <Field label="Header name" error={formState.errors.headerName?.message}>
            <Input
              {...LITERAL_TEXT}
              placeholder="X-API-Key"
              {...register("headerName", { ...TRIMMED, required: "Name the header" })}
            />
          </Field>
        )}
        {authType === "basic" && (
          <Field label="User name">
            <Input {...LITERAL_TEXT} {...register("username")} />
          </Field>
        )}
      </div>
      {authType === "oauth" && <SignInFields>{secret}</SignInFields>}
      {getsTokens && <ClientCredentialsFields>{secret}</ClientCredentialsFields>}
      {authType !== "oauth" && !getsTokens && secret}
    </>
  );
}
