"use client";

import { useFormContext } from "react-hook-form";
import { Field } from "@/components/ui/field";
import { fieldRule, LITERAL_TEXT } from "@/components/ui/field-rule";
import { formatNumber } from "@/components/ui/format";
import { Input } from "@/components/ui/input";
import { contextWindowSchema, priceSchema } from "@/lib/engine/providers/model-profile";
import { PRICE_KINDS, type ProfileValues, tokensIn } from "./profile-values";

export function ProfileFields({ usualWindow }: { usualWindow: number }) {
  const { register, formState } = useFormContext<ProfileValues>();
  const { errors } = formState;
  return (
    <>
      <Field
        label="Context window"
        aside="Optional"
        hint="In tokens. A conversation is summarised as it nears this size. For a local server, use the size that it runs with."
        error={errors.contextWindow?.message}
      >
        <Input
          {...LITERAL_TEXT}
          inputMode="numeric"
          placeholder={formatNumber(usualWindow)}
          {...register("contextWindow", {
            validate: (text) => !text.trim() || fieldRule(contextWindowSchema)(tokensIn(text)),
          })}
        />
      </Field>
      <fieldset className="space-y-1.5">
        <legend className="sr-only">Prices</legend>
        <div className="grid grid-cols-2 gap-3 sm:grid-cols-4">
          {PRICE_KINDS.map(({ kind, label, needed }) => (
            <Field key={kind} label={`${label} price`} error={errors.prices?.[kind]?.message}>
              <Input
                {...LITERAL_TEXT}
                inputMode="decimal"
                {...register(`prices.${kind}`, {
                  deps: ["prices.input", "prices.output"],
                  validate(text, { prices }) {
                    if (text.trim()) return fieldRule(priceSchema)(Number(text));
                    return !needed || Object.values(prices).every((price) => !price.trim()) || "Enter this price too";
                  },
                })}
              />
            </Field>
          ))}
        </div>
        <p className="text-muted text-xs">
          Optional, in US dollars for a million tokens. With them, each run shows its cost. An empty cache price counts
          as the input price.
        </p>
      </fieldset>
    </>
  );
}
