"use client";

import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { toast } from "sonner";
import { api } from "@/components/shell/api";
import { UsedBy } from "@/components/shell/used-by";
import { Badge } from "@/components/ui/badge";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { errorMessage } from "@/components/ui/error-message";
import { ConfigDialog } from "./config-dialog";
import { ConfigStatus } from "./config-status";
import { ConnectButton } from "./connect-button";
import { ConnectionRow } from "./connection-row";
import { DeleteDialog } from "./delete-dialog";
import { AUTH_LABELS, type Config, type Integration } from "./integration-types";
import { RebindDialog } from "./rebind-dialog";

const HIDDEN = "Shown to those who manage it";

export function ConfigRow({ integration, config }: { integration: Integration; config: Config }) {
  const [dialog, setDialog] = useState<"edit" | "delete" | "disconnect" | "rebind" | null>(null);
  const close = () => setDialog(null);
  const target = { integration: integration.name, name: config.name };
  const fullName = `${integration.name}/${config.name}`;
  const remove = useMutation(api.configs.delete.mutationOptions());
  const disconnect = useMutation(api.configs.disconnect.mutationOptions());
  const signsIn = config.authType === "oauth";
  const canDisconnect = signsIn && config.status !== "credential_missing" && config.permissions.includes("manage");
  const authentication = (
    <>
      {AUTH_LABELS[config.authType]} {config.authName && `(${config.authName}) `}
      {canDisconnect && (
        <button type="button" className="link ml-1" onClick={() => setDialog("disconnect")}>
          Disconnect
        </button>
      )}
    </>
  );
  const usedBy = (
    <>
      <UsedBy agents={config.usedBy} />
      {integration.configs.length > 1 && config.usedBy.some(({ draft }) => draft) && (
        <button type="button" className="link ml-2" onClick={() => setDialog("rebind")}>
          Move to another config
        </button>
      )}
    </>
  );
  const test = useMutation(
    api.configs.test.mutationOptions({
      // The row looks the same when the result has not changed.
      onSuccess: ({ status }) =>
        status === "ok" ? toast.success(`${fullName} passed its test`) : toast.error(`${fullName} failed its test`),
      onError: (error) => toast.error(errorMessage(error)),
    }),
  );
  return (
    <>
      <ConnectionRow
        kind="config"
        id={config.id}
        name={config.name}
        permissions={config.permissions}
        badge={config.sample && <Badge tone="info">Sample</Badge>}
        status={<ConfigStatus config={config} />}
        message={config.message}
        properties={[
          ...(config.runsProgram
            ? [
                {
                  label: "Command",
                  value: config.stdio ? [config.stdio.command, ...config.stdio.args].join(" ") : HIDDEN,
                },
              ]
            : [
                { label: "Address", value: config.url ?? HIDDEN },
                { label: "Authentication", value: authentication },
              ]),
          { label: "Used by", value: usedBy },
        ]}
        missingSecret={config.status === "credential_missing" && "credential"}
        connect={signsIn && <ConnectButton integration={integration.name} config={config} />}
        testing={test.isPending}
        onTest={() => test.mutate(target)}
        onEdit={() => setDialog("edit")}
        onDelete={() => setDialog("delete")}
      />
      {dialog === "edit" && <ConfigDialog integration={integration} config={config} onClose={close} />}
      {dialog === "rebind" && <RebindDialog integration={integration} config={config} onClose={close} />}
      {dialog === "disconnect" && (
        <ConfirmDialog
          open
          onOpenChange={close}
          title={`Disconnect ${fullName}?`}
          description="Skillyard forgets its tokens. Skills that use it are withheld until someone connects it again."
          confirmLabel="Disconnect"
          onConfirm={() => disconnect.mutateAsync(target)}
        >
          {config.usedBy.length > 0 && (
            <p>
              Used by <UsedBy agents={config.usedBy} />
            </p>
          )}
        </ConfirmDialog>
      )}
      {dialog === "delete" && (
        <DeleteDialog
          kind="config"
          name={fullName}
          description="Its address and credential are deleted for good."
          usedBy={config.usedBy}
          onConfirm={() => remove.mutateAsync(target)}
          onClose={close}
        />
      )}
    </>
  );
}
