import { type QueryClient, useMutation, useQueryClient } from "@tanstack/react-query";
import { useEffect, useState, useSyncExternalStore } from "react";
import { api, client } from "@/components/shell/api";
import type { Variant } from "@/lib/features/conversations/variant-schema";
import { type Canned, ConversationStore, type Sendable } from "./conversation-store";
import { statusOf } from "./run";
import { startConversation } from "./start-conversation";

const meta = { keepsQueries: true };

interface ChatOptions {
  agent: string;
  conversationId: string | null;
  /** For a new conversation. A saved one stays with what it began on. */
  draft: boolean;
  onStarted(conversationId: string): void;
  /** Opens the new conversation that a rerun made. */
  onRerun?(conversationId: string): void;
  beforeSend?(): Promise<void>;
}

export type Rerun = { rerunOf: string; message: string; variant?: Variant; canned?: Canned };

export type Chat = ReturnType<typeof useChat>;

export function useChat({
  agent,
  conversationId,
  onStarted,
  onRerun = onStarted,
  beforeSend,
  ...options
}: ChatOptions) {
  const queryClient = useQueryClient();
  const [store] = useState(() => new ConversationStore(client, conversationId));
  const conversation = useSyncExternalStore(store.subscribe, store.read, store.read);
  const draft = conversation.about?.draft ?? options.draft;
  const lastRun = conversation.runs.at(-1);
  const status = lastRun ? statusOf(lastRun) : null;

  const send = useMutation({
    meta,
    async mutationFn(input: Sendable) {
      await beforeSend?.();
      const id = await store.send(agent, draft, input);
      if (id && id !== conversationId) onStarted(id);
      refreshList(queryClient);
    },
  });
  const rerun = useMutation({
    meta,
    async mutationFn(input: Rerun) {
      await beforeSend?.();
      const id = await startConversation({ name: agent, draft, ...input });
      refreshList(queryClient);
      return id;
    },
  });
  const answer = useMutation({
    meta,
    mutationFn: ({ callId, approve }: { callId: string; approve: boolean }) => store.answer(callId, approve),
  });
  const stop = useMutation({ meta, mutationFn: () => store.stop() });

  useEffect(() => void store.open(conversationId), [store, conversationId]);
  useEffect(() => () => store.close(), [store]);
  // The list marks the conversations that wait, so it is read again as a wait begins and ends.
  useEffect(() => {
    if (status !== "waiting") return;
    refreshList(queryClient);
    return () => refreshList(queryClient);
  }, [status, queryClient]);

  return {
    ...conversation,
    agent,
    draft,
    own: conversation.about?.own ?? true,
    loading: conversation.id !== null && !conversation.about,
    status,
    sending: send.isPending,
    send: send.mutateAsync,
    /** Leaves the new conversation unopened, and gives its ID. */
    branch: rerun.mutateAsync,
    open: onRerun,
    answer: answer.mutateAsync,
    stop: stop.mutateAsync,
    reload: () => store.reload(),
  };
}

function refreshList(queryClient: QueryClient): void {
  void queryClient.invalidateQueries({ queryKey: api.conversations.list.key() });
}

/** Why nothing can be sent just now. */
export function cannotSend({ own, loading, status }: Pick<Chat, "own" | "loading" | "status">): string | false {
  if (loading) return "The conversation is still loading.";
  if (!own) return "Only the person who started this conversation can continue it.";
  if (status === "waiting") return "Approve or deny the waiting call first.";
  return status === "running" && "Wait for the reply, or stop it.";
}
