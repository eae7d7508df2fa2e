import { useQuery } from "@tanstack/react-query";
import { GrantList } from "@/components/scripts/grant-list";
import { RevokeButton } from "@/components/scripts/revoke-button";
import { api } from "@/components/shell/api";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { Section } from "@/components/ui/section";
import { SkeletonRows } from "@/components/ui/skeleton";

export function ScriptGrantsSection() {
  const grants = useQuery(api.scripts.grants.queryOptions());
  return (
    <Section title="Script grants" description="Hosts and secrets are granted to one version, on its Scripts tab.">
      <QueryBoundary query={grants} skeleton={<SkeletonRows rows={2} rowClassName="px-0" />}>
        {({ items }) =>
          items.length === 0 ? (
            <p className="rounded-lg border bg-subtle p-4 text-muted">No script reaches a host or gets a secret.</p>
          ) : (
            <GrantList label="Grants" grants={items} withSkill actions={(grant) => <RevokeButton grant={grant} />} />
          )
        }
      </QueryBoundary>
    </Section>
  );
}
