"use client";

import { skipToken, useQuery } from "@tanstack/react-query";
import { Bot } from "lucide-react";
import Link from "next/link";
import { useQueryState } from "nuqs";
import { api, hasCode } from "@/components/shell/api";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { SkeletonRows } from "@/components/ui/skeleton";
import { AgentPlayground } from "./agent-playground";
import { CompareScreen } from "./compare/compare-screen";

/** The playground has two screens, which find their agent alike. */
export function Playground({ compares = false }) {
  const Screen = compares ? CompareScreen : AgentPlayground;
  const [name] = useQueryState("agent");
  const agents = useQuery(api.agents.list.queryOptions({ input: {} }));
  const listed = agents.data?.items.find((each) => name === null || each.name === name);
  // The agent that tries a skill's draft is in no list.
  const asksFor = agents.data && !listed && name;
  const unlisted = useQuery(api.agents.get.queryOptions({ input: asksFor ? { name: asksFor } : skipToken }));
  const absent = hasCode(unlisted.error, "NOT_FOUND") || hasCode(unlisted.error, "FORBIDDEN");
  const agent = listed ?? (absent ? undefined : unlisted.data);
  const query = asksFor && !absent ? { ...unlisted, data: unlisted.data && agents.data } : agents;
  return (
    <>
      {!agent && <PageHeader breadcrumb={[{ label: "Playground" }]} />}
      <QueryBoundary query={query} skeleton={<SkeletonRows rows={5} className="w-60 flex-1 md:border-r" />}>
        {({ items }) =>
          agent ? (
            <Screen key={agent.name} agent={agent} agents={items} />
          ) : (
            <EmptyState
              icon={Bot}
              title={name === null ? "No agents to try yet" : "Agent not found"}
              text={
                name === null
                  ? "Create an agent and attach skills to it. Then chat with it here, and see which ones it activates."
                  : `There is no agent “${name}” that you may run.`
              }
              action={
                <Button asChild variant="primary">
                  <Link href="/agents">Go to agents</Link>
                </Button>
              }
            />
          )
        }
      </QueryBoundary>
    </>
  );
}
