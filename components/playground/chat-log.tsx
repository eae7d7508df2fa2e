import { Wrench } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Status } from "@/components/ui/status";
import { ChatRun } from "./chat-run";
import { newTools, type OfferedTool } from "./offer";
import type { RunActions } from "./run-footer";
import { StickyScroll } from "./sticky-scroll";
import { type Chat, cannotSend } from "./use-chat";

const TOOLS_SHOWN = 6;

type ChatLogProps = { chat: Chat; tools?: OfferedTool[]; onTool?(tool: OfferedTool): void; actions: RunActions };

export function ChatLog({ chat, tools = [], onTool, actions }: ChatLogProps) {
  const running = chat.status === "running";
  const fresh = cannotSend(chat) ? [] : newTools(tools, chat.runs);
  return (
    <StickyScroll returnOn={chat.runs.at(-1)?.id} className="mx-auto max-w-3xl gap-3 p-4">
      <div role="log" aria-label="Conversation" aria-busy={running} className="flex flex-col gap-6">
        {chat.runs.map((run) => (
          <ChatRun key={run.id} run={run} own={chat.own} answer={chat.answer} actions={actions} />
        ))}
      </div>
      {running && !chat.error && (
        <Status busy role="status" tone={chat.reconnecting ? "warning" : "neutral"}>
          {chat.reconnecting ? "Connection lost. Reconnecting…" : "Working…"}
        </Status>
      )}
      {fresh.length > 0 && (
        <fieldset aria-label="Tools now available" className="flex min-w-0 flex-wrap items-center gap-1.5">
          <span className="w-full text-muted text-xs">Now available. Call one yourself:</span>
          {fresh.slice(0, TOOLS_SHOWN).map((tool) => (
            <Button key={tool.key} size="sm" icon={Wrench} className="max-w-full" onClick={() => onTool?.(tool)}>
              <span className="truncate font-mono font-normal">{tool.name}</span>
            </Button>
          ))}
          {fresh.length > TOOLS_SHOWN && (
            <span className="text-muted text-xs">and {fresh.length - TOOLS_SHOWN} more in the tool form</span>
          )}
        </fieldset>
      )}
    </StickyScroll>
  );
}
