"use client";

import { FormProvider } from "react-hook-form";
import { SecretField } from "@/components/integrations/secret-field";
import { needsPermission } from "@/components/shell/needs-permission";
import { Field } from "@/components/ui/field";
import { fieldRule, LITERAL_TEXT, TRIMMED } from "@/components/ui/field-rule";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { usualWindowOf } from "@/lib/engine/providers/model-profile";
import { PROVIDERS } from "@/lib/engine/providers/provider-kinds";
import { addressSchema, headerSecretSchema, nameSchema } from "@/lib/features/field-schemas";
import { ProfileFields } from "./profile-fields";
import { CHOICE_GROUPS, choiceLabelled, REHEARSAL_NOTE } from "./provider-choices";
import { type ModelDialogProps, useModelForm } from "./use-model-form";

export function ModelDialog(props: ModelDialogProps) {
  const { model, onClose } = props;
  const { form, stored, moved, submit, ...progress } = useModelForm(props);
  const { register, setValue, getValues } = form;
  const { errors } = form.formState;
  const { provider, needsKey } = choiceLabelled(form.watch("choice"));
  const { defaultBaseUrl } = PROVIDERS[provider];

  function applyChoice() {
    setValue("baseUrl", choiceLabelled(getValues("choice")).baseUrl ?? "");
    // A key typed for one provider must not be sent to another.
    setValue("secret", "");
    form.clearErrors();
  }

  return (
    <FormProvider {...form}>
      <FormDialog
        {...progress}
        title={stored ? `Edit ${getValues("name")}` : "Add a model"}
        description="Saving sends the model one small request, to test it."
        submitLabel="Save and test"
        disabledReason={model && needsPermission(model.permissions, "manage", "model")}
        onSubmit={submit}
        onClose={onClose}
      >
        {!stored && (
          <Field label="Name" hint="Steps pick a model by this name." error={errors.name?.message}>
            <Input
              {...LITERAL_TEXT}
              placeholder="main"
              {...register("name", { ...TRIMMED, validate: fieldRule(nameSchema) })}
            />
          </Field>
        )}
        <Field label="Provider" hint={provider === "rehearsal" && REHEARSAL_NOTE}>
          <Select {...register("choice", { onChange: applyChoice })}>
            {CHOICE_GROUPS.map((group) => (
              <optgroup key={group.label} label={group.label}>
                {group.choices.map(({ label }) => (
                  <option key={label}>{label}</option>
                ))}
              </optgroup>
            ))}
          </Select>
        </Field>
        {provider !== "rehearsal" && (
          <>
            <Field
              label="Address"
              aside={defaultBaseUrl && "Optional"}
              hint={
                defaultBaseUrl ? "Only for a gateway or proxy." : "As reached from the machine that runs Skillyard."
              }
              error={errors.baseUrl?.message}
            >
              <Input
                {...LITERAL_TEXT}
                inputMode="url"
                placeholder={defaultBaseUrl ?? "https://llm.example.com/v1"}
                {...register("baseUrl", {
                  ...TRIMMED,
                  validate: (url) => (defaultBaseUrl !== null && !url) || fieldRule(addressSchema)(url),
                })}
              />
            </Field>
            <Field label="Model ID" hint="Exactly as the provider lists it." error={errors.model?.message}>
              <Input {...LITERAL_TEXT} {...register("model", { ...TRIMMED, required: "Enter the model's ID" })} />
            </Field>
            <SecretField
              label="API key"
              schema={headerSecretSchema}
              stored={stored?.hasKey ?? false}
              boundTo="address or provider"
              moved={moved}
              optional={!needsKey}
              autoFocus={model?.keyMissing && !form.formState.isDirty}
            />
            <ProfileFields usualWindow={usualWindowOf(provider, form.watch("baseUrl"))} />
          </>
        )}
      </FormDialog>
    </FormProvider>
  );
}
