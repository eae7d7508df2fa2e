import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useForm } from "react-hook-form";
import { toast } from "sonner";
import { client } from "@/components/shell/api";
import { errorMessage } from "@/components/ui/error-message";
import { needsCredential } from "./config-status";
import { type ConfigValues, targetOf, valuesOf } from "./config-values";
import type { Config, Integration } from "./integration-types";
import { useConnect } from "./use-connect";

export interface ConfigDialogProps {
  integration: Integration;
  config?: Config;
  /** Proposed for a new config. */
  defaultName?: string;
  onClose(): void;
  onSaved?(configName: string): void;
}

export type StoredValues = ConfigValues & { hasSecret: boolean };

const signsIn = ({ transport, authType }: ConfigValues) => transport === "http" && authType === "oauth";

export function useConfigForm({ integration, config, defaultName, onClose, onSaved }: ConfigDialogProps) {
  const defaultValues = valuesOf(integration, config, defaultName);
  // What the server holds, which a save whose test fails changes while the dialog stays open.
  const [stored, setStored] = useState<StoredValues | undefined>(
    config && { ...defaultValues, hasSecret: config.hasSecret },
  );
  const [saved, setSaved] = useState(false);
  const [corrected, setCorrected] = useState(false);
  const form = useForm<ConfigValues>({ defaultValues });
  const connect = useConnect();
  // Whoever opened the dialog saves a new config's name somewhere, which leaving at once would cut short.
  const connectsNext = signsIn(form.watch()) && (stored !== undefined || !onSaved);

  const save = useMutation({
    mutationFn(values: ConfigValues) {
      const input = { integration: integration.name, name: values.name, ...targetOf(values, config) };
      return stored ? client.configs.update(input) : client.configs.create(input);
    },
    onMutate() {
      setCorrected(false);
      connect.reset();
    },
    onSuccess(result, values) {
      const { name, authType, transport } = values;
      const hasSecret = signsIn(values)
        ? Boolean(values.clientId && (values.secret || (stored?.hasSecret && !values.removeSecret)))
        : authType !== "none" && result.status !== "credential_missing";
      setStored({ ...values, hasSecret });
      setSaved(true);
      form.setValue("removeSecret", false);
      onSaved?.(name);
      if (result.status === "ok")
        toast.success(`${integration.name}/${name} is connected`, { description: result.message });
      else if (transport === "stdio") form.setFocus("command");
      else if (!needsCredential(result)) form.setFocus("url");
      else if (authType === "none") form.setFocus("authType");
      else if (authType !== "oauth") form.setFocus("secret", { shouldSelect: true });
    },
  });

  function fillToken(token: string) {
    form.setValue("authType", "bearer");
    form.setValue("secret", token, { shouldValidate: true });
    form.setFocus("secret");
    setCorrected(true);
  }

  const awaitsSignIn = Boolean(stored && signsIn(stored) && save.data && needsCredential(save.data));
  function failure() {
    if (corrected) return null;
    if (save.error) return { title: "Not saved", message: errorMessage(save.error) };
    if (connect.error) return { title: "Saved, but not connected", message: errorMessage(connect.error) };
    if (save.data?.status === "ok" || awaitsSignIn) return null;
    if (save.data) return { title: "Saved, but not connected", message: save.data.message };
    const failed = config && ["rejected", "signed_out", "unreachable"].includes(config.status);
    return failed ? { title: "The last test failed", message: config.message } : null;
  }

  const submit = form.handleSubmit((values) =>
    save.mutate(values, {
      onSuccess(result) {
        if (result.status === "ok") onClose();
        else if (connectsNext && needsCredential(result)) {
          connect.mutate({ integration: integration.name, name: values.name });
        }
      },
    }),
  );
  return {
    ...{ form, stored, saved, submit, fillToken },
    submitLabel: connectsNext ? "Save and connect" : signsIn(form.getValues()) ? "Save" : "Save and test",
    awaitsSignIn: awaitsSignIn && connect.isIdle,
    pending: save.isPending || connect.isPending,
    failure: failure(),
  };
}
