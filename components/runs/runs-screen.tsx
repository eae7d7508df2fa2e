"use client";

import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { History, RefreshCw, SearchX } from "lucide-react";
import Link from "next/link";
import { api } from "@/components/shell/api";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { PageBody } from "@/components/ui/page-body";
import { PageHeader } from "@/components/ui/page-header";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { SkeletonRows } from "@/components/ui/skeleton";
import { RunFilterBar } from "./run-filter-bar";
import { RunTable } from "./run-table";
import { type RunFilters, useRunFilters } from "./use-run-filters";

const REFRESH_MILLISECONDS = 3000;

export function RunsScreen() {
  const filters = useRunFilters();
  const runs = useInfiniteQuery(
    api.runs.list.infiniteOptions({
      input: (cursor: string | undefined) => ({ ...filters.input, cursor }),
      initialPageParam: undefined,
      getNextPageParam: (page) => page.nextCursor,
      select: ({ pages }) => pages.flatMap(({ items }) => items),
      placeholderData: keepPreviousData,
      refetchInterval: ({ state }) =>
        state.data?.pages.some(({ items }) => items.some(({ status }) => status === "running")) && REFRESH_MILLISECONDS,
    }),
  );
  return (
    <>
      <PageHeader
        breadcrumb={[{ label: "Runs" }]}
        actions={
          <Button icon={RefreshCw} onClick={() => runs.refetch()}>
            Refresh
          </Button>
        }
      />
      <RunFilterBar filters={filters} loading={runs.isRefetching} />
      <PageBody width="full">
        <QueryBoundary query={runs} skeleton={<SkeletonRows rows={8} rowClassName="h-12" />}>
          {(items) => (items.length > 0 ? <RunTable runs={items} /> : <NoRuns {...filters} />)}
        </QueryBoundary>
        {runs.hasNextPage && (
          <Button className="mx-5 my-3" loading={runs.isFetchingNextPage} onClick={() => runs.fetchNextPage()}>
            Show older
          </Button>
        )}
      </PageBody>
    </>
  );
}

function NoRuns({ any, set }: RunFilters) {
  const text = "Your own runs are listed here, with all runs of the agents that you may test.";
  return any ? (
    <EmptyState
      icon={SearchX}
      title="No runs match"
      text={text}
      action={<Button onClick={() => set(null)}>Clear filters</Button>}
    />
  ) : (
    <EmptyState
      icon={History}
      title="No runs yet"
      text={text}
      action={
        <Button asChild variant="primary">
          <Link href="/playground">Open the playground</Link>
        </Button>
      }
    />
  );
}
