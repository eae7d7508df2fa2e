import { Wrench } from "lucide-react";
import { useCallback, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { errorMessage } from "@/components/ui/error-message";
import { SkeletonRows } from "@/components/ui/skeleton";
import { CannedResults } from "./canned-results";
import { ChangedNotice } from "./changed-notice";
import { ChatLog } from "./chat-log";
import { ChatStart } from "./chat-start";
import { Elsewhere, NotLoaded, NotUpdating } from "./chat-trouble";
import { Composer } from "./composer";
import { AttachZone } from "./files/attach-zone";
import { useUnsentFiles } from "./files/use-unsent-files";
import { type OfferedTool, toolsOf } from "./offer";
import { ToolForm } from "./tool-form";
import { useCanned } from "./use-canned";
import { type Chat, cannotSend } from "./use-chat";
import type { Offer } from "./use-offer";
import { useRunActions } from "./use-run-actions";
import { useUnsentMessage } from "./use-unsent-message";
import { VariantBar } from "./variant-badges";

type ChatPaneProps = {
  chat: Chat;
  /** Null for someone who may only run the agent. */
  offer: Offer | null;
  start: { title: string; text?: string; prompts: string[] };
  onNew(): void;
};

export function ChatPane({ chat, offer, start, onNew }: ChatPaneProps) {
  const { text, setText, removeSent } = useUnsentMessage(chat.agent);
  const attachments = useUnsentFiles(chat.agent);
  const [failure, setFailure] = useState<{ cause: string; conversationId: string | null }>();
  const [form, setForm] = useState<{ first: OfferedTool; picked: boolean }>();
  const inputRef = useRef<HTMLTextAreaElement>(null);
  const steps = offer?.data ?? [];
  const tools = toolsOf(steps);
  const [tried, setCanned] = useCanned(chat);
  const canned = offer ? tried : undefined;
  const { actions, dialog } = useRunActions(chat, offer, canned, () => inputRef.current?.focus());

  // A newly saved draft, or an agent that can run again, may have removed the cause.
  const setup = `${offer?.draftRevision} ${Boolean(offer?.error)}`;
  const [seenSetup, setSeenSetup] = useState(setup);
  if (setup !== seenSetup) {
    setSeenSetup(setup);
    if (!offer?.error) setFailure(undefined);
  }

  // The buttons that answer a call or open the tool form are about to go, so the message box takes the focus.
  const answer = useCallback<Chat["answer"]>(
    (input) => {
      inputRef.current?.focus();
      return chat.answer(input);
    },
    [chat.answer],
  );
  function leaveSentForm() {
    flushSync(() => setForm(undefined));
    inputRef.current?.focus();
  }

  /** The text and the files stay in the box until the server has them. */
  async function send(message: string) {
    if (!message.trim() || chat.sending || cannotSend(chat)) return;
    if (attachments.unready) return void toast.error(attachments.unready);
    setFailure(undefined);
    inputRef.current?.focus();
    try {
      await chat.send({ kind: "message", text: message, files: attachments.ids, canned });
      removeSent(message);
      attachments.store.removeSent(attachments.ids);
    } catch (error) {
      setFailure({ cause: errorMessage(error), conversationId: chat.id });
    }
  }

  if (chat.loading && chat.error) return <NotLoaded chat={chat} onNew={onNew} />;
  if (chat.about && chat.about.agent !== chat.agent) return <Elsewhere agent={chat.about.agent} id={chat.id} />;

  return (
    <section aria-label="Chat" className="flex min-h-0 flex-1 flex-col">
      <AttachZone attachments={attachments}>
        <VariantBar variant={chat.about?.variant} />
        {chat.loading && (
          <div className="min-h-0 flex-1 overflow-hidden p-4">
            <SkeletonRows rows={4} />
          </div>
        )}
        {chat.id === null && <ChatStart {...start} onPrompt={send} />}
        {chat.about && (
          <ChatLog
            chat={{ ...chat, answer }}
            tools={tools}
            actions={actions}
            onTool={(first) => setForm({ first, picked: true })}
          />
        )}
        <div className="mx-auto flex w-full max-w-3xl shrink-0 flex-col gap-2 px-4 pb-4">
          <NotUpdating chat={chat} />
          {offer?.changed && <ChangedNotice chat={chat} rerun={actions.rerun} />}
          {failure?.conversationId === chat.id && (
            <Callout tone="danger" title="The message was not sent">
              {failure.cause}
            </Callout>
          )}
          {!chat.own && <Callout tone="neutral">{cannotSend(chat)}</Callout>}
          <Composer
            {...{ chat, steps, text, attachments, inputRef }}
            onTextChange={setText}
            onSend={() => send(text)}
            actions={
              offer && (
                <>
                  <Button
                    size="sm"
                    variant="ghost"
                    icon={Wrench}
                    disabledReason={cannotSend(chat) || (tools.length === 0 && "No tools are on offer.")}
                    onClick={() => tools[0] && setForm({ first: tools[0], picked: false })}
                  >
                    Call a tool
                  </Button>
                  <CannedResults agent={chat.agent} tools={tools} canned={canned} onChange={setCanned} />
                </>
              )
            }
          />
        </div>
      </AttachZone>
      {form && (
        <ToolForm
          {...{ chat, steps, tools, canned }}
          {...form}
          onSent={leaveSentForm}
          onClose={() => setForm(undefined)}
        />
      )}
      {dialog}
    </section>
  );
}
