import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useForm } from "react-hook-form";
import { toast } from "sonner";
import { NO_SECRET, type SecretValues, secretToSend } from "@/components/integrations/secret-field";
import { api, client } from "@/components/shell/api";
import { errorMessage } from "@/components/ui/error-message";
import { type ProfileValues, profileInputOf, profileValuesOf } from "./profile-values";
import { choiceLabelled, choiceOf, type Model } from "./provider-choices";

export interface ModelDialogProps {
  model?: Model;
  defaultName?: string;
  onClose(): void;
  onSaved?(name: string): void;
}

interface ModelValues extends SecretValues, ProfileValues {
  name: string;
  choice: string;
  baseUrl: string;
  model: string;
}

function inputOf(values: ModelValues) {
  const { name, model } = values;
  const { provider } = choiceLabelled(values.choice);
  if (provider === "rehearsal") return { name, provider, baseUrl: null, apiKey: undefined };
  return {
    name,
    provider,
    model,
    baseUrl: values.baseUrl || null,
    apiKey: secretToSend(values),
    ...profileInputOf(values),
  };
}

export function useModelForm({ model, defaultName, onClose, onSaved }: ModelDialogProps) {
  // What the server holds, which a save whose test fails changes while the dialog stays open.
  const [stored, setStored] = useState<Pick<Model, "provider" | "baseUrl" | "hasKey"> | undefined>(model);
  const [saved, setSaved] = useState(false);
  const form = useForm<ModelValues>({
    defaultValues: {
      ...NO_SECRET,
      ...profileValuesOf(model),
      name: model?.name ?? defaultName ?? "",
      choice: choiceOf(model ?? { provider: "openai-compatible", baseUrl: null }).label,
      baseUrl: model?.baseUrl ?? "",
      model: model?.model ?? "",
    },
  });
  const movesTo = ({ provider, baseUrl }: ReturnType<typeof inputOf>) =>
    provider !== stored?.provider || baseUrl !== stored.baseUrl;

  const test = useMutation(api.models.test.mutationOptions({ meta: { keepsQueries: true } }));
  const save = useMutation({
    mutationFn: (input: ReturnType<typeof inputOf>) =>
      stored ? client.models.update(input) : client.models.create(input),
    onSuccess(_result, input) {
      const { name, provider, baseUrl, apiKey } = input;
      const hasKey = apiKey === undefined ? !movesTo(input) && stored?.hasKey : apiKey;
      setStored({ provider, baseUrl, hasKey: Boolean(hasKey) });
      setSaved(true);
      form.setValue("removeSecret", false);
      onSaved?.(name);
      test.mutate({ name }, { onSuccess: (result) => result.ok && finish(name, result.message) });
    },
  });

  function finish(name: string, message: string) {
    toast.success(`${name} is ready`, { description: message });
    onClose();
  }

  function failure() {
    if (save.error) return { title: "Not saved", message: errorMessage(save.error) };
    const message = test.error ? errorMessage(test.error) : test.data?.ok === false && test.data.message;
    return message ? { title: "Saved, but the test failed", message } : null;
  }

  return {
    form,
    stored,
    saved,
    moved: movesTo(inputOf(form.watch())),
    busy: (save.isPending && "Saving…") || (test.isPending && "Waiting for the model…"),
    failure: failure(),
    submit: form.handleSubmit((values) => save.mutate(inputOf(values))),
  };
}
