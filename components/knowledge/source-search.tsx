import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Search, SearchX } from "lucide-react";
import { useQueryState } from "nuqs";
import { api } from "@/components/shell/api";
import { EmptyState } from "@/components/ui/empty-state";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { SearchInput } from "@/components/ui/search-input";
import { SkeletonRows } from "@/components/ui/skeleton";
import { useSettled } from "@/components/ui/use-settled";
import { PassageList } from "./passage-list";
import type { Source } from "./source";

export function SourceSearch({ source: { name } }: { source: Source }) {
  const [typed, setTyped] = useQueryState("q", { defaultValue: "" });
  const q = useSettled(typed).trim();
  const query = useQuery(
    api.knowledge.search.queryOptions({ input: { name, q }, enabled: q !== "", placeholderData: keepPreviousData }),
  );
  const none = <EmptyState icon={SearchX} title="No passage matches" text="Try words that the document would use." />;
  return (
    <>
      <SearchInput
        label="Search the documents"
        className="w-full"
        maxLength={1000}
        value={typed}
        onValueChange={setTyped}
        loading={query.isFetching}
      />
      {q ? (
        <QueryBoundary query={query} skeleton={<SkeletonRows rows={3} />}>
          {({ items }) => (items.length > 0 ? <PassageList passages={items} /> : none)}
        </QueryBoundary>
      ) : (
        <EmptyState
          icon={Search}
          title="Try a search"
          text="You get the passages that a model would get, best first."
        />
      )}
    </>
  );
}
