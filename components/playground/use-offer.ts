import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { api, client } from "@/components/shell/api";
import { choicesOf, withLiveStates } from "./offer";
import { lastSeqOf, statusOf } from "./run";
import type { Chat } from "./use-chat";

export type Offer = ReturnType<typeof useOffer>;

/** What the next request would offer. It is read again whenever a run ends, and follows events in between. */
export function useOffer(chat: Chat, { enabled = true, draftRevision = 0 } = {}) {
  const input = { name: chat.agent, conversationId: chat.id ?? undefined, draft: chat.draft };
  const ended = chat.runs.findLast((run) => statusOf(run) !== "running");
  const after = ended ? `${ended.id}:${lastSeqOf(ended)}` : null;
  const query = useQuery({
    queryKey: [...api.conversations.offer.key({ input }), after, draftRevision],
    queryFn: async ({ signal }) => ({ ...(await client.conversations.offer(input, { signal })), after }),
    placeholderData: keepPreviousData,
    enabled: enabled && !chat.loading,
  });
  const behind = chat.status === "running" || query.data?.after !== after;
  const events = behind ? (chat.runs.at(-1)?.events ?? []) : [];
  return {
    data: query.data && withLiveStates(query.data.steps, events),
    choices: useMemo(() => choicesOf(query.data?.steps ?? []), [query.data]),
    /** The draft or a skill's version is no longer what the last run used. */
    changed: !behind && !query.isPlaceholderData && Boolean(query.data?.changed),
    error: query.error,
    refetch: query.refetch,
    draftRevision,
  };
}
