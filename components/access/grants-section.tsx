import { useMutation, useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useState } from "react";
import { toast } from "sonner";
import { api } from "@/components/shell/api";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { errorMessage } from "@/components/ui/error-message";
import { Picker } from "@/components/ui/picker";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { Section } from "@/components/ui/section";
import { SkeletonRows } from "@/components/ui/skeleton";
import { coversRole, defaultRole } from "@/lib/features/access/roles";
import { permissionsOfRole } from "@/lib/platform/operation/permission-table";
import type { Grantee, Thing } from "./access-words";
import { granteeItem } from "./grantee-items";
import { type Grant, GrantsTable } from "./grants-table";
import { ImpactDialog } from "./impact-dialog";

const DESCRIPTIONS = {
  repository: "Its skills have the same access.",
  agent: "Its skills work for whoever may run it, with no role on their repositories.",
  model: "Those who use it never see its key.",
  config: "Those who use it never see its credential.",
  knowledge: "Those who use it can read every document, and their agents can quote it to anyone who chats with them.",
  integration: "Everyone sees its tools. Each of its configs has its own access.",
};

export function GrantsSection({ thing }: { thing: Thing }) {
  const { kind, id } = thing;
  const grants = useQuery(api.access.grants.queryOptions({ input: { kind, id } }));
  const grantees = useQuery(api.access.grantees.queryOptions({ input: { kind, id } }));
  const [reducing, setReducing] = useState<{ grant: Grant; role?: string }>();
  const grant = useMutation(api.access.grant.mutationOptions({ onError: (error) => toast.error(errorMessage(error)) }));
  const give = ({ to, name }: Grantee, role: string) =>
    grant.mutate({ kind, id, to, role }, { onSuccess: () => toast.success(`${name} has the ${role} role`) });
  const choose = (held: Grant, role?: string) =>
    role && coversRole(permissionsOfRole(kind, role), kind, held.role)
      ? give(held, role)
      : setReducing({ grant: held, role });

  const listed = new Set(grants.data?.items.map(({ id }) => id));
  const others = grantees.data?.items.filter(({ id, active }) => active && !listed.has(id)) ?? [];
  // Last, so that a stray Enter shares nothing with everyone.
  others.sort((a, b) => Number(a.type === "everyone") - Number(b.type === "everyone"));
  const picker = (
    <Picker
      trigger={
        <Button variant="primary" icon={Plus}>
          Share
        </Button>
      }
      align="end"
      className="w-80"
      searchLabel="Search people and teams"
      loading={grantees.isPending}
      error={grantees.error}
      items={others.map(granteeItem)}
      footer={`They get the ${defaultRole(kind)} role.`}
      onSelect={(chosen) => {
        const grantee = others.find(({ id }) => id === chosen);
        if (grantee) give(grantee, defaultRole(kind));
      }}
    />
  );
  return (
    <Section title="Who has access" description={DESCRIPTIONS[kind]} actions={picker}>
      {kind === "agent" && (
        <Callout tone="neutral">
          A model may repeat its instructions and the text of its skills to anyone who chats with it.
        </Callout>
      )}
      <QueryBoundary query={grants} skeleton={<SkeletonRows rows={3} />}>
        {({ items, admins }) => <GrantsTable kind={kind} grants={items} admins={admins} onChoose={choose} />}
      </QueryBoundary>
      {reducing && <ImpactDialog thing={thing} {...reducing} onClose={() => setReducing(undefined)} />}
    </Section>
  );
}
