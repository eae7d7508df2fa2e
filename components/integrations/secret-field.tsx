"use client";

import { Eye, EyeOff } from "lucide-react";
import { useState } from "react";
import { useFormContext } from "react-hook-form";
import type { ZodType } from "zod";
import { cn } from "@/components/ui/cn";
import { Field } from "@/components/ui/field";
import { fieldRule, LITERAL_TEXT } from "@/components/ui/field-rule";
import { IconButton } from "@/components/ui/icon-button";
import { Input } from "@/components/ui/input";

export interface SecretValues {
  secret: string;
  removeSecret: boolean;
}

export const NO_SECRET: SecretValues = { secret: "", removeSecret: false };

/** Undefined is left out of the request, which keeps the stored secret. */
export function secretToSend({ secret, removeSecret }: SecretValues): string | null | undefined {
  if (secret.trim()) return secret;
  return removeSecret ? null : undefined;
}

const NO_PASSWORD_MANAGER = { "data-1p-ignore": true, "data-lpignore": true, "data-bwignore": true };

interface SecretFieldProps {
  label: string;
  schema: ZodType;
  stored: boolean;
  /** The fields whose change makes the server forget the secret, such as "address or provider". */
  boundTo: string;
  moved: boolean;
  optional?: boolean;
  autoFocus?: boolean;
}

/** A write-only secret, in a form whose values include `SecretValues`. */
export function SecretField({ label, schema, stored, boundTo, moved, optional, autoFocus }: SecretFieldProps) {
  const { register, watch, setValue, formState } = useFormContext<SecretValues>();
  const [revealed, setRevealed] = useState(false);
  const [secret, removing] = watch(["secret", "removeSecret"]);
  const kept = stored && !moved && !removing;

  function hint() {
    if (!stored) return "Stored encrypted, and never shown again.";
    if (secret) return "Replaces the stored one.";
    if (kept) return `Leave it blank to keep the stored one. Changing the ${boundTo} clears it.`;
    return (
      <span className="text-warning">
        {moved ? `The ${boundTo} changed, so saving clears the stored one. Enter it again.` : "Saving removes it."}
      </span>
    );
  }

  const removal = stored && !moved && !secret && (
    <button type="button" className="link" onClick={() => setValue("removeSecret", !removing)}>
      {removing ? "Keep it" : "Remove"}
    </button>
  );
  return (
    <Field
      label={label}
      hint={hint()}
      error={formState.errors.secret?.message}
      aside={removal || (optional && "Optional")}
    >
      <div className="relative">
        {/* Masked by style, since browsers fill a password input with the studio's own password. */}
        <Input
          {...LITERAL_TEXT}
          {...NO_PASSWORD_MANAGER}
          {...register("secret", { validate: fieldRule(schema) })}
          autoFocus={autoFocus}
          placeholder={kept ? "Stored" : undefined}
          className={cn(
            "pr-9",
            "not-placeholder-shown:font-mono",
            !revealed && "not-placeholder-shown:[-webkit-text-security:disc]",
          )}
        />
        {secret && (
          <IconButton
            size="sm"
            icon={revealed ? EyeOff : Eye}
            label={revealed ? "Hide" : "Show"}
            onClick={() => setRevealed(!revealed)}
            className="absolute top-0.5 right-0.5"
          />
        )}
      </div>
    </Field>
  );
}
