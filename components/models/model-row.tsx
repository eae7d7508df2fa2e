"use client";

import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { ConnectionRow } from "@/components/integrations/connection-row";
import { DeleteDialog } from "@/components/integrations/delete-dialog";
import { api } from "@/components/shell/api";
import { UsedBy } from "@/components/shell/used-by";
import { Badge } from "@/components/ui/badge";
import { errorMessage } from "@/components/ui/error-message";
import { formatCount } from "@/components/ui/format";
import { Status } from "@/components/ui/status";
import { PROVIDERS } from "@/lib/engine/providers/provider-kinds";
import { ModelDialog } from "./model-dialog";
import { describePrices } from "./profile-values";
import { choiceOf, type Model, REHEARSAL_NOTE } from "./provider-choices";

function settingsOf(model: Model) {
  if (model.provider === "rehearsal") return [{ label: "What it is", value: REHEARSAL_NOTE }];
  const address = model.permissions.includes("manage")
    ? (model.baseUrl ?? PROVIDERS[model.provider].defaultBaseUrl)
    : "Shown to those who manage it";
  const size = formatCount(model.contextWindow ?? model.usualWindow, "token");
  return [
    { label: "Model ID", value: model.model },
    { label: "Address", value: address },
    { label: "API key", value: model.hasKey ? "Stored" : null },
    { label: "Context", value: model.contextWindow ? size : `${size} (assumed)` },
    { label: "Prices", value: model.prices && describePrices(model.prices) },
  ];
}

export function ModelRow({ model }: { model: Model }) {
  const { name, usedBy, keyMissing } = model;
  const [dialog, setDialog] = useState<"edit" | "delete" | null>(null);
  const close = () => setDialog(null);
  const remove = useMutation(api.models.delete.mutationOptions());
  const test = useMutation(api.models.test.mutationOptions({ meta: { keepsQueries: true } }));
  const result = test.error ? { ok: false, message: errorMessage(test.error) } : test.data;
  const verdict = result && (
    <Status tone={result.ok ? "success" : "danger"}>{result.ok ? "Test passed" : "Test failed"}</Status>
  );
  return (
    <>
      <ConnectionRow
        kind="model"
        id={model.id}
        name={name}
        permissions={model.permissions}
        badge={<Badge>{model.provider === "rehearsal" ? "Built in" : choiceOf(model).label}</Badge>}
        status={keyMissing ? <Status tone="danger">Key missing</Status> : verdict}
        message={result?.message}
        properties={[...settingsOf(model), { label: "Used by", value: <UsedBy agents={usedBy} /> }]}
        missingSecret={keyMissing && "key"}
        testing={test.isPending}
        onTest={() => test.mutate({ name })}
        onEdit={() => setDialog("edit")}
        onDelete={() => setDialog("delete")}
      />
      {dialog === "edit" && <ModelDialog model={model} onSaved={test.reset} onClose={close} />}
      {dialog === "delete" && (
        <DeleteDialog
          kind="model"
          name={name}
          description="A step cannot run without its model."
          usedBy={usedBy}
          onConfirm={() => remove.mutateAsync({ name })}
          onClose={close}
        />
      )}
    </>
  );
}
