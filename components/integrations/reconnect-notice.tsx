"use client";

import { useQuery } from "@tanstack/react-query";
import { RequestAccess } from "@/components/access/request-access";
import { api } from "@/components/shell/api";
import { Callout } from "@/components/ui/callout";
import { ConnectButton } from "./connect-button";

/** Under a tool call that failed because its config's sign-in has ended. */
export function ReconnectNotice({ integration, config: name }: { integration: string; config: string }) {
  const { data, isFetchedAfterMount } = useQuery(api.integrations.list.queryOptions({ refetchOnMount: "always" }));
  // What was fetched before the call still says that the config works.
  const integrations = isFetchedAfterMount ? data?.items : undefined;
  const config = integrations?.find((it) => it.name === integration)?.configs.find((it) => it.name === name);
  const fullName = `${integration}/${name}`;
  if (config?.status === "ok") {
    return (
      <Callout tone="success" title={`${fullName} is connected again`}>
        Send a message to carry on.
      </Callout>
    );
  }
  const canConnect = config?.authType === "oauth" && config.permissions.includes("manage");
  return (
    <Callout
      tone="warning"
      title={`The sign-in to ${fullName} has ended`}
      action={canConnect && <ConnectButton integration={integration} config={config} />}
    >
      {canConnect && "Reconnect, and this conversation carries on."}
      {isFetchedAfterMount && !canConnect && (
        <div className="space-y-1.5">
          <p>Ask a manager of this config or a workspace admin to reconnect it. This conversation then carries on.</p>
          <RequestAccess kind="config" name={fullName} leastRole="manager" />
        </div>
      )}
    </Callout>
  );
}
