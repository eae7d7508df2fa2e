"use client";

import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { toast } from "sonner";
import { api } from "@/components/shell/api";
import { UsedBy } from "@/components/shell/used-by";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Field } from "@/components/ui/field";
import { formatCount } from "@/components/ui/format";
import { Select } from "@/components/ui/select";
import type { Config, Integration } from "./integration-types";

type RebindDialogProps = { integration: Integration; config: Config; onClose(): void };

export function RebindDialog({ integration, config, onClose }: RebindDialogProps) {
  const others = integration.configs.filter(({ id }) => id !== config.id);
  const [name, setName] = useState(others[0]?.name ?? "");
  const rebind = useMutation(api.agents.rebind.mutationOptions());

  async function confirm() {
    const { items } = await rebind.mutateAsync({ integration: integration.name, name, from: config.name });
    const problems = items.flatMap(({ agent, problem }) => (problem ? `${agent}: ${problem}` : []));
    if (problems.length > 0)
      throw new Error(`Moved ${items.length - problems.length}. Not moved: ${problems.join(" ")}`);
    if (items.length === 0) throw new Error("No draft that you may edit uses this config.");
    toast.success(`Moved ${formatCount(items.length, "draft")} to ${integration.name}/${name}`);
  }

  return (
    <ConfirmDialog
      open
      onOpenChange={onClose}
      variant="primary"
      title={`Move agents off ${integration.name}/${config.name}`}
      description="This changes every draft that you may edit. A live release changes when its agent is next released."
      confirmLabel="Move drafts"
      disabledReason={!name && "Add another config first."}
      onConfirm={confirm}
    >
      <UsedBy agents={config.usedBy} />
      <Field label="Config to use instead">
        <Select value={name} onChange={(event) => setName(event.target.value)}>
          {others.map((other) => (
            <option key={other.id}>{other.name}</option>
          ))}
        </Select>
      </Field>
    </ConfirmDialog>
  );
}
