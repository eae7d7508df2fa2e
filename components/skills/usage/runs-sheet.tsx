import { useInfiniteQuery } from "@tanstack/react-query";
import { MessagesSquare } from "lucide-react";
import Link from "next/link";
import { runHref, runsHref } from "@/components/runs/run-address";
import { api } from "@/components/shell/api";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { RelativeTime } from "@/components/ui/relative-time";
import { Sheet } from "@/components/ui/sheet";
import { SkeletonRows } from "@/components/ui/skeleton";
import { refOf, type Skill } from "../skill-address";
import { OUTCOME_WORDING, type Outcome } from "./outcome-wording";

type RunsSheetProps = { skill: Skill; version: number; outcome: Outcome; onClose: () => void };

export function RunsSheet({ skill, version, outcome, onClose }: RunsSheetProps) {
  const runs = useInfiniteQuery(
    api.skills.runs.infiniteOptions({
      input: (cursor: string | undefined) => ({ ref: refOf(skill, version), outcome, cursor }),
      initialPageParam: undefined,
      getNextPageParam: (page) => page.nextCursor,
      select: ({ pages }) => pages.flatMap(({ items }) => items),
    }),
  );
  const { title, meaning } = OUTCOME_WORDING[outcome];
  return (
    <Sheet
      open
      onOpenChange={onClose}
      title={`${title}: version ${version}`}
      description={meaning}
      footer={
        <Button asChild>
          <Link href={runsHref({ skill: `${skill.repository}/${skill.name}`, version, outcome })}>Open in Runs</Link>
        </Button>
      }
    >
      <QueryBoundary query={runs} skeleton={<SkeletonRows rows={4} rowClassName="px-0" />}>
        {(items) =>
          items.length === 0 ? (
            <EmptyState
              icon={MessagesSquare}
              title="No runs to show"
              text="Other people's runs are listed only for agents that you may test."
            />
          ) : (
            <ol aria-label="Runs" className="-mx-2">
              {items.map(({ id, title, agent, release, status, at }) => (
                <li key={id}>
                  <Link prefetch={false} href={runHref(id)} className="block rounded-md px-2 py-2 hover:bg-hover">
                    <span className="block truncate font-medium">{title}</span>
                    <span className="wrap-anywhere text-muted text-xs">
                      {agent} · {release === null ? "draft" : `release ${release}`} ·{" "}
                      <span className={status === "failed" ? "text-danger" : undefined}>{status}</span> ·{" "}
                      <RelativeTime date={at} />
                    </span>
                  </Link>
                </li>
              ))}
            </ol>
          )
        }
      </QueryBoundary>
      {runs.hasNextPage && (
        <Button className="mt-3" loading={runs.isFetchingNextPage} onClick={() => runs.fetchNextPage()}>
          Show older
        </Button>
      )}
    </Sheet>
  );
}
