import { useInfiniteQuery } from "@tanstack/react-query";
import { api } from "@/components/shell/api";
import { Button } from "@/components/ui/button";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { Sheet } from "@/components/ui/sheet";
import { SkeletonRows } from "@/components/ui/skeleton";
import { PassageList } from "./passage-list";

export function PassagesSheet({ name, document, onClose }: { name: string; document: string; onClose(): void }) {
  const query = useInfiniteQuery(
    api.knowledge.passages.infiniteOptions({
      input: (offset: number) => ({ name, document, offset }),
      initialPageParam: 0,
      getNextPageParam: ({ nextOffset }) => nextOffset,
    }),
  );
  return (
    <Sheet open onOpenChange={onClose} size="lg" title={document} description="The passages that a search can find.">
      <QueryBoundary query={query} skeleton={<SkeletonRows />}>
        {({ pages }) => <PassageList passages={pages.flatMap(({ items }) => items)} />}
      </QueryBoundary>
      {query.hasNextPage && (
        <Button className="mt-3" loading={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
          Show more
        </Button>
      )}
    </Sheet>
  );
}
