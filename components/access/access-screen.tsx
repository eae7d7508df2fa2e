"use client";

import { useQuery } from "@tanstack/react-query";
import { Lock } from "lucide-react";
import Link from "next/link";
import { parseAsStringLiteral, useQueryState } from "nuqs";
import { ActivityList } from "@/components/audit/activity-list";
import { RepositoryPolicy } from "@/components/review/repository-policy";
import { api, hasCode } from "@/components/shell/api";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { PageBody } from "@/components/ui/page-body";
import { PageHeader } from "@/components/ui/page-header";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { Section } from "@/components/ui/section";
import { SkeletonRows } from "@/components/ui/skeleton";
import { Tabs } from "@/components/ui/tabs";
import { nounOf } from "@/lib/platform/operation/permission-table";
import { RequestList } from "./access-requests";
import { capitalized, type Explanation, type Thing } from "./access-words";
import { CheckAccess, RightsCard } from "./check-access";
import { GrantsSection } from "./grants-section";
import { RequestAccess } from "./request-access";

const HOMES = {
  repository: { label: "Skills", href: "/skills" },
  agent: { label: "Agents", href: "/agents" },
  model: { label: "Models", href: "/models" },
  knowledge: { label: "Knowledge", href: "/knowledge" },
  config: { label: "Integrations", href: "/integrations" },
  integration: { label: "Integrations", href: "/integrations" },
};

function pageOf({ kind, name }: Thing): string {
  const { href } = HOMES[kind];
  if (kind === "repository") return `${href}?repository=${encodeURIComponent(name)}`;
  return kind === "model" ? href : `${href}/${name.split("/")[0]}`;
}

export function AccessScreen({ kind, id }: Omit<Thing, "name">) {
  const query = useQuery(api.access.explain.queryOptions({ input: { kind, id } }));
  const missing = hasCode(query.error, "NOT_FOUND");
  const thing = missing ? undefined : query.data;
  const home = HOMES[kind];
  return (
    <>
      <PageHeader
        breadcrumb={[home, ...(thing ? [{ label: thing.name, href: pageOf(thing) }] : []), { label: "Access" }]}
        badges={<Badge>{capitalized(nounOf(kind))}</Badge>}
      />
      {missing ? (
        <EmptyState
          icon={Lock}
          title={`No such ${nounOf(kind)}`}
          text="It does not exist, or it is not shared with you."
          action={
            <Button asChild>
              <Link href={home.href}>Back to {home.label.toLowerCase()}</Link>
            </Button>
          }
        />
      ) : (
        <QueryBoundary query={query} skeleton={<SkeletonRows />}>
          {(mine) => <AccessTabs mine={mine} />}
        </QueryBoundary>
      )}
    </>
  );
}

const TABS = ["access", "review", "activity"] as const;

function AccessTabs({ mine }: { mine: Explanation }) {
  const { kind, id, name } = mine;
  const [chosen, setTab] = useQueryState("tab", parseAsStringLiteral(TABS).withDefault("access"));
  const next = mine.rights.find(({ held }) => !held);
  const edits = mine.rights.some(({ permission, held }) => held && permission === "edit");
  const shown = { access: true, review: kind === "repository", activity: !next || edits };
  const tabs = TABS.filter((tab) => shown[tab]);
  const tab = tabs.includes(chosen) ? chosen : "access";
  return (
    <Tabs
      label="Sections"
      value={tab}
      onValueChange={setTab}
      tabs={tabs.map((value) => ({ value, label: capitalized(value) }))}
    >
      <PageBody className="max-w-4xl space-y-8">
        {tab === "review" && <RepositoryPolicy name={name} />}
        {tab === "activity" && <ActivityList kind={kind} id={id} />}
        {tab === "access" &&
          (next ? (
            <Section
              title="Your access"
              description={`Only those who manage this ${nounOf(kind)} see who else has access.`}
            >
              <RightsCard explanation={mine} />
              <RequestAccess kind={kind} name={name} leastRole={next.leastRole} />
            </Section>
          ) : (
            <>
              <WaitingRequests id={id} />
              <GrantsSection thing={{ kind, id, name }} />
              <CheckAccess thing={{ kind, id, name }} />
            </>
          ))}
      </PageBody>
    </Tabs>
  );
}

function WaitingRequests({ id }: { id: string }) {
  const { data } = useQuery(api.access.requests.queryOptions());
  const requests = data?.items.filter(({ thing, canDecide }) => canDecide && thing.id === id) ?? [];
  if (requests.length === 0) return null;
  return (
    <Section title="Access requests">
      <RequestList requests={requests} />
    </Section>
  );
}
