"use client";

import { useQuery } from "@tanstack/react-query";
import { Maximize2, SquarePen } from "lucide-react";
import Link from "next/link";
import { useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { api } from "@/components/shell/api";
import { Button } from "@/components/ui/button";
import { Disclosure } from "@/components/ui/disclosure";
import { IconButton } from "@/components/ui/icon-button";
import { ChatPane } from "./chat-pane";
import { WorkFolder } from "./files/work-folder";
import { playgroundHref } from "./playground-params";
import { OfferedSkills } from "./skill-list";
import { countStates } from "./skill-status";
import { useChat } from "./use-chat";
import { useOffer } from "./use-offer";

export const DOCK_ID = "docked-playground";

type DockedPlaygroundProps = {
  agent: string;
  draftRevision: number;
  beforeSend(): Promise<void>;
  /** Shown under the heading. */
  settings?: ReactNode;
};

export function DockedPlayground({ agent, draftRevision, beforeSend, settings }: DockedPlaygroundProps) {
  const [conversationId, setConversationId] = useQueryState("conversation");
  const chat = useChat({
    agent,
    conversationId,
    draft: true,
    beforeSend,
    onStarted: setConversationId,
    onRerun: (id) => setConversationId(id, { history: "push" }),
  });
  const offer = useOffer(chat, { draftRevision });
  const { data: prompts = [] } = useQuery({
    ...api.agents.get.queryOptions({ input: { name: agent } }),
    queryKey: [...api.agents.get.key({ input: { name: agent } }), draftRevision],
    placeholderData: (previous) => previous,
    select: ({ suggestedPrompts }) => suggestedPrompts,
  });
  const onNew = () => void setConversationId(null);

  return (
    <section id={DOCK_ID} aria-label="Playground" className="flex h-full min-h-0 flex-1 flex-col">
      <header className="flex h-10 shrink-0 items-center gap-1 border-b pr-2 pl-4">
        <h2 className="mr-auto font-medium">Playground</h2>
        <Button asChild size="sm" variant="ghost" icon={Maximize2}>
          <Link href={playgroundHref({ agent, conversation: conversationId })}>Open with trace</Link>
        </Button>
        <IconButton size="sm" icon={SquarePen} label="New conversation" onClick={onNew} />
      </header>
      {settings}
      <section aria-label="Skill states" className="max-h-[40%] shrink-0 overflow-y-auto border-b px-4 py-1">
        {offer.error ? (
          <OfferedSkills offer={offer} />
        ) : (
          <Disclosure title="Skills" meta={offer.data && (countStates(offer.data) || "None")}>
            <OfferedSkills offer={offer} />
          </Disclosure>
        )}
      </section>
      <WorkFolder runs={chat.runs} folded />
      <ChatPane
        chat={chat}
        offer={offer}
        start={{ title: "Try the draft", text: "Each message uses your latest changes.", prompts }}
        onNew={onNew}
      />
    </section>
  );
}
