import { useInfiniteQuery } from "@tanstack/react-query";
import { Redo2, Rocket, Tag, Undo2 } from "lucide-react";
import { api } from "@/components/shell/api";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { PageBody } from "@/components/ui/page-body";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { RelativeTime } from "@/components/ui/relative-time";
import { Section } from "@/components/ui/section";
import { Skeleton } from "@/components/ui/skeleton";
import type { Outputs } from "@/lib/api/client";
import { useEditor } from "../editor/editor-context";
import { usePlace } from "../editor/use-place";
import { ReleaseButton } from "./release-button";
import { ReleaseDetails } from "./release-details";
import { RequestSection } from "./request-section";

type Move = Outputs["agents"]["releases"]["items"][number];

export function ReleasesTab() {
  const { agent } = useEditor();
  const { release: selected } = usePlace();
  const history = useInfiniteQuery(
    api.agents.releases.infiniteOptions({
      input: (cursor: string | undefined) => ({ name: agent.name, cursor }),
      initialPageParam: undefined,
      getNextPageParam: ({ nextCursor }) => nextCursor ?? undefined,
      staleTime: 0,
    }),
  );
  return (
    <PageBody>
      <QueryBoundary query={history} skeleton={<Skeleton className="h-72" />}>
        {({ pages }) => {
          const live = pages[0]?.live;
          if (!live) return <NoReleases />;
          const shown = selected ?? live;
          return (
            <div className="grid items-start gap-8 lg:grid-cols-[18rem_1fr]">
              <Section title="History">
                <ol className="-mx-2 max-h-[70vh] space-y-0.5 overflow-y-auto max-lg:max-h-64">
                  {pages
                    .flatMap(({ items }) => items)
                    .map((move) => (
                      <MoveRow key={move.seq} move={move} live={live} shown={shown} />
                    ))}
                </ol>
                {history.hasNextPage && (
                  <Button loading={history.isFetchingNextPage} onClick={() => history.fetchNextPage()}>
                    Show older
                  </Button>
                )}
              </Section>
              <div className="min-w-0 space-y-8">
                <ReleaseDetails key={shown} number={shown} live={live} />
                {shown === live && <RequestSection />}
              </div>
            </div>
          );
        }}
      </QueryBoundary>
    </PageBody>
  );
}

function MoveRow({ move, live, shown }: { move: Move; live: number; shown: number }) {
  const { setPlace } = usePlace();
  const { release, from, message, actor, at } = move;
  const made = move.cause === "release";
  const back = release < (from ?? 0);
  const Icon = made ? Tag : back ? Undo2 : Redo2;
  return (
    <li>
      <button
        type="button"
        aria-current={made && release === shown}
        onClick={() => setPlace({ release })}
        className="flex w-full gap-2 rounded-md px-2 py-1.5 text-left -outline-offset-2 hover:bg-hover aria-[current=true]:bg-selected"
      >
        <Icon className="mt-1 size-3.5 shrink-0 text-muted" />
        <span className="wrap-anywhere min-w-0 flex-1">
          <span className={made ? "font-medium" : undefined}>
            {made ? `Release ${release}` : `Rolled ${back ? "back" : "forward"} from ${from} to ${release}`}
          </span>
          <span className="line-clamp-2">{message}</span>
          <span className="block text-muted text-xs">
            {actor} · <RelativeTime date={at} />
          </span>
        </span>
        {made && release === live && <Badge tone="success">Live</Badge>}
      </button>
    </li>
  );
}

function NoReleases() {
  return (
    <EmptyState
      icon={Rocket}
      title="No releases yet"
      text="A release is a snapshot of the draft that the API, the CLI and runners call. Editing the draft never changes it."
      action={<ReleaseButton label="Make the first release" />}
    />
  );
}
