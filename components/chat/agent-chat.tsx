import { History, SquarePen } from "lucide-react";
import { createSerializer, parseAsString, useQueryStates } from "nuqs";
import { useCallback } from "react";
import { ChatPane } from "@/components/playground/chat-pane";
import { ConversationList } from "@/components/playground/conversation-list";
import { WorkFolder } from "@/components/playground/files/work-folder";
import { useChat } from "@/components/playground/use-chat";
import { Button } from "@/components/ui/button";
import { Combobox } from "@/components/ui/combobox";
import { IconButton } from "@/components/ui/icon-button";
import { PageHeader } from "@/components/ui/page-header";
import { Popover } from "@/components/ui/popover";
import { useNarrow } from "@/components/ui/use-narrow";
import type { Outputs } from "@/lib/api/client";

type Agent = Outputs["agents"]["list"]["items"][number];

const chatParams = { agent: parseAsString, conversation: parseAsString };
const serialize = createSerializer(chatParams);
const chatHref = (params: { agent: string; conversation: string }) => serialize("/chat", params);

export function AgentChat({
  agent: { name, description, suggestedPrompts },
  agents,
}: {
  agent: Agent;
  agents: Agent[];
}) {
  const [params, setParams] = useQueryStates(chatParams, { history: "push" });
  const narrow = useNarrow();
  const chat = useChat({
    agent: name,
    conversationId: params.conversation,
    draft: false,
    onStarted: (conversation) => setParams({ agent: name, conversation }, { history: "replace" }),
    onRerun: (conversation) => setParams({ conversation }),
  });
  const onNew = useCallback(() => void setParams({ conversation: null }), [setParams]);
  const history = (
    <ConversationList agent={name} openId={params.conversation} onOpenDeleted={onNew} hrefOf={chatHref} />
  );

  return (
    <>
      <PageHeader
        breadcrumb={[{ label: agents.length > 1 ? "Chat" : name }]}
        badges={
          agents.length > 1 && (
            <Combobox
              aria-label="Agent"
              value={name}
              searchLabel="Search agents"
              items={agents.map(({ name, description }) => ({ value: name, label: name, description }))}
              onSelect={(agent) => agent !== name && setParams({ agent, conversation: null })}
              className="h-7 w-40"
            />
          )
        }
        actions={
          <>
            {narrow && (
              <Popover
                key={params.conversation}
                label="History"
                trigger={<IconButton icon={History} label="History" />}
              >
                <div className="flex max-h-96 w-72 flex-col">{history}</div>
              </Popover>
            )}
            <Button icon={SquarePen} onClick={onNew}>
              New conversation
            </Button>
          </>
        }
      />
      <div className="flex min-h-0 flex-1">
        {!narrow && (
          <div className="flex w-60 shrink-0 flex-col border-r">
            <WorkFolder runs={chat.runs} />
            {history}
          </div>
        )}
        <div className="flex min-w-0 flex-1 flex-col">
          {narrow && <WorkFolder runs={chat.runs} folded />}
          <ChatPane
            chat={chat}
            offer={null}
            start={{ title: `Chat with ${name}`, text: description, prompts: suggestedPrompts }}
            onNew={onNew}
          />
        </div>
      </div>
    </>
  );
}
