"use client";

import { toast } from "sonner";
import { needsPermission } from "@/components/shell/needs-permission";
import { Button } from "@/components/ui/button";
import { errorMessage } from "@/components/ui/error-message";
import { needsCredential } from "./config-status";
import type { Config } from "./integration-types";
import { useConnect } from "./use-connect";

export function ConnectButton({ integration, config }: { integration: string; config: Config }) {
  const connect = useConnect((error) => toast.error(errorMessage(error)));
  return (
    <Button
      size="sm"
      variant={needsCredential(config) ? "primary" : "secondary"}
      loading={connect.isPending}
      disabledReason={needsPermission(config.permissions, "manage", "config")}
      onClick={() => connect.mutate({ integration, name: config.name })}
    >
      {config.status === "credential_missing" ? "Connect" : "Reconnect"}
    </Button>
  );
}
