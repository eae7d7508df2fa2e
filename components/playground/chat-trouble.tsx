import { MessageSquareOff } from "lucide-react";
import Link from "next/link";
import { hasCode } from "@/components/shell/api";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { EmptyState } from "@/components/ui/empty-state";
import { errorMessage } from "@/components/ui/error-message";
import { ErrorState } from "@/components/ui/error-state";
import { playgroundHref } from "./playground-params";
import type { Chat } from "./use-chat";

export function NotLoaded({ chat, onNew }: { chat: Chat; onNew(): void }) {
  if (!hasCode(chat.error, "NOT_FOUND")) return <ErrorState error={chat.error} onRetry={chat.reload} />;
  return (
    <EmptyState
      icon={MessageSquareOff}
      title="Conversation not found"
      text="It was deleted, or you may not read it."
      action={<Button onClick={onNew}>Start a new one</Button>}
    />
  );
}

export function Elsewhere({ agent, id }: { agent: string; id: string | null }) {
  return (
    <EmptyState
      icon={MessageSquareOff}
      title="This conversation is with another agent"
      action={
        <Button asChild>
          <Link href={playgroundHref({ agent, conversation: id })}>Open it with {agent}</Link>
        </Button>
      }
    />
  );
}

export function NotUpdating({ chat }: { chat: Chat }) {
  return (
    chat.error && (
      <Callout
        tone="danger"
        title="This conversation is no longer updating"
        action={
          <Button size="sm" onClick={chat.reload}>
            Retry
          </Button>
        }
      >
        {errorMessage(chat.error)}
      </Callout>
    )
  );
}
