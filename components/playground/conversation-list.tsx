import { useInfiniteQuery, useMutation, useQueryClient } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import Link from "next/link";
import { memo, useState } from "react";
import { api } from "@/components/shell/api";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { IconButton } from "@/components/ui/icon-button";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { RelativeTime } from "@/components/ui/relative-time";
import { SkeletonRows } from "@/components/ui/skeleton";
import { playgroundHref } from "./playground-params";
import { VariantBadges } from "./variant-badges";

type ConversationListProps = {
  agent: string;
  openId: string | null;
  onOpenDeleted(): void;
  hrefOf?(params: { agent: string; conversation: string }): string;
};

export const ConversationList = memo(function ConversationList({
  agent,
  openId,
  onOpenDeleted,
  hrefOf = playgroundHref,
}: ConversationListProps) {
  const queryClient = useQueryClient();
  const [doomed, setDoomed] = useState<{ id: string; title: string }>();
  const list = useInfiniteQuery(
    api.conversations.list.infiniteOptions({
      input: (cursor: string | undefined) => ({ name: agent, cursor }),
      initialPageParam: undefined,
      getNextPageParam: ({ nextCursor }) => nextCursor ?? undefined,
    }),
  );
  const remove = useMutation(
    api.conversations.delete.mutationOptions({
      // Refreshing everything would ask for the deleted conversation's offer.
      meta: { keepsQueries: true },
      onSuccess(_, { id }) {
        if (id === openId) onOpenDeleted();
        return queryClient.invalidateQueries({ queryKey: api.conversations.list.key() });
      },
    }),
  );

  return (
    <section aria-label="Conversations" className="flex min-h-0 flex-1 flex-col">
      <h2 className="px-4 pt-3 pb-1 font-medium text-muted text-xs">Conversations</h2>
      <div className="relative min-h-0 flex-1 overflow-y-auto px-2 pb-2">
        <QueryBoundary query={list} skeleton={<SkeletonRows rows={3} rowClassName="px-2" />}>
          {({ pages }) => (
            <ul>
              {pages
                .flatMap(({ items }) => items)
                .map(({ id, title, draft, variant, waiting, updatedAt }) => (
                  <li
                    key={id}
                    className="group flex items-center rounded-md hover:bg-hover has-aria-[current=true]:bg-selected"
                  >
                    <Link
                      href={hrefOf({ agent, conversation: id })}
                      prefetch={false}
                      aria-current={id === openId}
                      className="min-w-0 flex-1 rounded-md py-1.5 pl-2 -outline-offset-2"
                    >
                      <div className="truncate">{title}</div>
                      <VariantBadges variant={variant} className="py-0.5" />
                      <div className="truncate text-muted text-xs">
                        {waiting && <span className="font-medium text-warning">Needs approval · </span>}
                        {draft && "Draft · "}
                        <RelativeTime date={updatedAt} />
                      </div>
                    </Link>
                    <IconButton
                      size="sm"
                      icon={Trash2}
                      label={`Delete ${title}`}
                      tooltip="Delete"
                      onClick={() => setDoomed({ id, title })}
                      className="opacity-0 pointer-coarse:opacity-100 focus-visible:opacity-100 group-hover:opacity-100"
                    />
                  </li>
                ))}
              {pages[0]?.items.length === 0 && <li className="px-2 py-1 text-muted">None yet.</li>}
            </ul>
          )}
        </QueryBoundary>
        {list.hasNextPage && (
          <Button size="sm" variant="ghost" loading={list.isFetchingNextPage} onClick={() => list.fetchNextPage()}>
            Show older
          </Button>
        )}
      </div>
      {doomed && (
        <ConfirmDialog
          open
          onOpenChange={() => setDoomed(undefined)}
          title="Delete this conversation?"
          description={`“${doomed.title}” goes for good, with its messages and traces.`}
          confirmLabel="Delete"
          onConfirm={() => remove.mutateAsync({ id: doomed.id })}
        />
      )}
    </section>
  );
});
