import { useMutation, useQuery } from "@tanstack/react-query";
import { api } from "@/components/shell/api";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { errorMessage } from "@/components/ui/error-message";
import { formatBytes, formatCount } from "@/components/ui/format";
import { ProgressBar } from "@/components/ui/progress-bar";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { Section } from "@/components/ui/section";
import { SkeletonRows } from "@/components/ui/skeleton";
import { Status } from "@/components/ui/status";
import type { Outputs } from "@/lib/api/client";
import { SearchForm } from "./search-form";

const POLL_MS = 1000;

export function SearchSection() {
  const found = useQuery(
    api.search.settings.queryOptions({
      refetchInterval: ({ state }) => state.data?.status.state === "indexing" && POLL_MS,
    }),
  );
  return (
    <Section
      title="Search"
      description="Skills and knowledge are found by their words. With embeddings, they are found by meaning too."
    >
      <QueryBoundary query={found} skeleton={<SkeletonRows rows={3} rowClassName="px-0" />}>
        {({ status, ...saved }) => (
          <>
            <SearchStatus {...status} />
            <SearchForm key={JSON.stringify(saved)} saved={saved} />
          </>
        )}
      </QueryBoundary>
    </Section>
  );
}

function SearchStatus({ state, download, texts, error }: Outputs["search"]["settings"]["status"]) {
  const retry = useMutation(api.search.retry.mutationOptions());
  if (error) {
    const action = (
      <Button loading={retry.isPending} onClick={() => retry.mutate({})}>
        Retry
      </Button>
    );
    return (
      <Callout tone="danger" title="Embeddings failed, so search uses words alone" action={action}>
        {retry.error ? errorMessage(retry.error) : error}
      </Callout>
    );
  }
  const working = download
    ? { word: "Downloading", text: `${formatBytes(download.bytes)} of ${formatBytes(download.total)}.` }
    : { word: "Indexing", text: `${formatCount(texts, "text")} so far.` };
  const { word, text } = {
    off: { word: "Off", text: "Search uses words alone." },
    indexing: { ...working, text: `${working.text} Search uses words alone meanwhile.` },
    ready: { word: "Ready", text: "Search uses words and meaning." },
  }[state];
  return (
    <div className="space-y-3 rounded-lg border bg-subtle p-4">
      <p className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <Status role="status" tone={state === "ready" ? "success" : "neutral"} busy={state === "indexing"}>
          {word}
        </Status>
        {text}
      </p>
      {state === "indexing" && <ProgressBar label={word} value={download?.bytes} max={download?.total} />}
    </div>
  );
}
