import { useMutation } from "@tanstack/react-query";
import { type FormEvent, useState } from "react";
import { toast } from "sonner";
import { api } from "@/components/shell/api";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { errorMessage } from "@/components/ui/error-message";
import { Field } from "@/components/ui/field";
import { formatBytes } from "@/components/ui/format";
import { Input } from "@/components/ui/input";
import { SegmentedControl } from "@/components/ui/segmented-control";
import type { Outputs } from "@/lib/api/client";
import { addressSchema } from "@/lib/features/field-schemas";

type Saved = Omit<Outputs["search"]["settings"], "status">;

const SOURCES = [
  { value: "off", label: "Off" },
  { value: "local", label: "Local model" },
  { value: "endpoint", label: "Endpoint" },
] as const;

export function SearchForm({ saved }: { saved: Saved }) {
  const [source, setSource] = useState(saved.source);
  const [address, setAddress] = useState(saved.baseUrl ?? "");
  const [modelText, setModel] = useState(saved.model ?? "");
  const [apiKey, setApiKey] = useState("");
  const save = useMutation(
    api.search.setSettings.mutationOptions({
      onSuccess() {
        setApiKey("");
        toast.success("Search settings saved");
      },
    }),
  );
  const [baseUrl, model] = [address.trim(), modelText.trim()];
  const moved = baseUrl !== saved.baseUrl;
  const addressFault = addressSchema.safeParse(baseUrl).error?.issues[0]?.message;
  const isEndpoint = source === "endpoint";
  const changed = source !== saved.source || (isEndpoint && (moved || model !== saved.model || apiKey !== ""));
  const fault = isEndpoint && ((addressFault && "Enter the endpoint’s address.") || (!model && "Enter the model."));
  const { name, bytes, from } = saved.localModel;

  function submit(event: FormEvent) {
    event.preventDefault();
    save.mutate({ source, ...(isEndpoint && { baseUrl, model, apiKey: apiKey || undefined }) });
  }

  return (
    <form onSubmit={submit} className="space-y-4">
      <div className="space-y-1.5">
        <p className="font-medium">Embeddings</p>
        <SegmentedControl label="Embeddings" value={source} onValueChange={setSource} options={SOURCES} />
      </div>
      {source === "local" && (
        <p className="text-muted">
          {name} is a small model for English. It runs on this server, so no text leaves it.{" "}
          {from ? `Its ${formatBytes(bytes)} are fetched once from ${from}.` : "It is read from the server’s folder."}
        </p>
      )}
      {isEndpoint && (
        <>
          <Callout tone="warning">
            The text of every skill and knowledge document is sent to this address, and so are searches and the chat
            messages that skills are picked for.
          </Callout>
          <Field label="Address" hint="Any OpenAI-compatible API, without /embeddings." error={baseUrl && addressFault}>
            <Input
              placeholder="https://api.openai.com/v1"
              spellCheck={false}
              value={address}
              onChange={({ target }) => setAddress(target.value)}
            />
          </Field>
          <div className="grid gap-4 sm:grid-cols-2">
            <Field label="Model">
              <Input
                placeholder="text-embedding-3-small"
                spellCheck={false}
                value={modelText}
                onChange={({ target }) => setModel(target.value)}
              />
            </Field>
            <Field
              label="API key"
              aside="Optional"
              hint={
                saved.hasKey && (moved ? "A new address clears the stored key." : "Leave empty to keep the stored key.")
              }
            >
              <Input
                type="password"
                autoComplete="new-password"
                value={apiKey}
                onChange={({ target }) => setApiKey(target.value)}
              />
            </Field>
          </div>
        </>
      )}
      {save.error && <Callout tone="danger">{errorMessage(save.error)}</Callout>}
      <Button
        type="submit"
        variant="primary"
        loading={save.isPending}
        disabledReason={fault || (!changed && "Nothing has changed.")}
      >
        {source === "local" && changed && from ? "Download and turn on" : "Apply"}
      </Button>
    </form>
  );
}
