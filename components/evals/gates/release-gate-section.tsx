import { useMutation, useQuery } from "@tanstack/react-query";
import { toast } from "sonner";
import type { Agent } from "@/components/agents/editor/editor-context";
import { api } from "@/components/shell/api";
import { needsPermission } from "@/components/shell/needs-permission";
import { Callout } from "@/components/ui/callout";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { Section } from "@/components/ui/section";
import { Skeleton } from "@/components/ui/skeleton";
import { Switch } from "@/components/ui/switch";

export function ReleaseGateSection({ agent: { name, permissions } }: { agent: Agent }) {
  const policy = useQuery(api.gates.agentPolicy.queryOptions({ input: { name } }));
  const save = useMutation(
    api.gates.setAgentPolicy.mutationOptions({
      async onSuccess(_saved, { requireTests }) {
        await policy.refetch();
        toast.success(requireTests ? "Releases now need passing tests" : "Releases no longer need passing tests");
      },
    }),
  );
  const locked = needsPermission(permissions, "manage", "agent");
  return (
    <Section
      title="Tests"
      description="Each skill that has tests must have passed them in this agent. This is no part of the draft, and applies at once."
    >
      <QueryBoundary query={policy} skeleton={<Skeleton className="h-5 w-56" />}>
        {({ requireTests }) => (
          <Switch
            label="Releases need passing tests"
            disabled={Boolean(locked)}
            checked={save.isPending ? save.variables.requireTests : requireTests}
            onCheckedChange={(requireTests) => !save.isPending && save.mutate({ name, requireTests })}
          />
        )}
      </QueryBoundary>
      {locked && <p className="text-muted text-xs">{locked}</p>}
      {save.error && (
        <Callout tone="danger" title="Not saved">
          {save.error.message}
        </Callout>
      )}
    </Section>
  );
}
