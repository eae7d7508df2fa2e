"use client";

import { Plus, X } from "lucide-react";
import { useFieldArray, useFormContext } from "react-hook-form";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { cn } from "@/components/ui/cn";
import { Field } from "@/components/ui/field";
import { fieldRule, LITERAL_TEXT, TRIMMED } from "@/components/ui/field-rule";
import { IconButton } from "@/components/ui/icon-button";
import { Input } from "@/components/ui/input";
import { Textarea } from "@/components/ui/textarea";
import { commandSchema, variableNameSchema } from "@/lib/features/integrations/program-schema";
import type { ConfigValues } from "./config-values";

export function ProgramFields({ stored }: { stored?: Pick<ConfigValues, "command" | "args"> }) {
  const { register, watch, formState } = useFormContext<ConfigValues>();
  const { fields, append, remove } = useFieldArray<ConfigValues, "variables">({ name: "variables" });
  const [command, args, variables] = watch(["command", "args", "variables"]);
  const moved = command !== stored?.command || args !== stored.args;
  const losesSecrets = moved && variables.some(({ storedAs, value }) => storedAs && !value);
  return (
    <>
      <Field
        label="Command"
        hint="It runs on Skillyard's machine, with Skillyard's rights and no shell."
        error={formState.errors.command?.message}
      >
        <Input
          {...LITERAL_TEXT}
          placeholder="npx"
          {...register("command", { ...TRIMMED, validate: fieldRule(commandSchema) })}
        />
      </Field>
      <Field label="Arguments" hint="One on each line, without quotes. Keys belong in secret variables.">
        <Textarea {...LITERAL_TEXT} rows={2} className="font-mono" {...register("args")} />
      </Field>
      <fieldset className="space-y-2">
        <legend className="font-medium text-sm">Environment variables</legend>
        {fields.map(({ id }, index) => (
          <VariableRow key={id} index={index} moved={moved} onRemove={() => remove(index)} />
        ))}
        {losesSecrets && (
          <p className="text-warning text-xs">
            The command or its arguments changed, so saving clears the stored secrets. Enter them again.
          </p>
        )}
        <Button size="sm" icon={Plus} onClick={() => append({ name: "", value: "", secret: true })}>
          Add variable
        </Button>
      </fieldset>
    </>
  );
}

function VariableRow({ index, moved, onRemove }: { index: number; moved: boolean; onRemove(): void }) {
  const { register, watch, setValue, formState } = useFormContext<ConfigValues>();
  const row = `variables.${index}` as const;
  const { name, secret, storedAs } = watch(row);
  const validate = (name: string, { variables }: ConfigValues) =>
    variables.filter((other) => other.name === name).length > 1
      ? "This name is used twice"
      : fieldRule(variableNameSchema)(name);
  return (
    <div className="grid grid-cols-[1fr_1fr_auto] items-start gap-2 max-sm:grid-cols-2">
      <Field hideLabel label="Variable name" error={formState.errors.variables?.[index]?.name?.message}>
        <Input {...LITERAL_TEXT} placeholder="API_KEY" {...register(`${row}.name`, { ...TRIMMED, validate })} />
      </Field>
      <Field hideLabel label="Variable value">
        <Textarea
          {...LITERAL_TEXT}
          rows={1}
          placeholder={secret && !moved && storedAs === name ? "Stored" : "Value"}
          className={cn("max-h-24", secret && "not-placeholder-shown:[-webkit-text-security:disc]")}
          {...register(`${row}.value`)}
        />
      </Field>
      <div className="flex h-8 items-center gap-1">
        <Checkbox label="Secret" checked={secret} onCheckedChange={(checked) => setValue(`${row}.secret`, checked)} />
        <IconButton size="sm" icon={X} label="Remove variable" onClick={onRemove} />
      </div>
    </div>
  );
}
