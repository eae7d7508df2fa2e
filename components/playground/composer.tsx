import { ArrowUp, Square } from "lucide-react";
import { type KeyboardEvent, type ReactNode, type RefObject, useId, useState } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { errorMessage } from "@/components/ui/error-message";
import { IconButton } from "@/components/ui/icon-button";
import { AttachButton, attachPasted } from "./files/attach-zone";
import { UnsentFileList } from "./files/unsent-file-list";
import type { Attachments } from "./files/use-unsent-files";
import { completionsFor, type StepOffer } from "./offer";
import { isComposing, submitOnEnter } from "./send-key";
import { SkillStatus } from "./skill-status";
import { type Chat, cannotSend } from "./use-chat";

const COMPLETIONS_SHOWN = 8;

type ComposerProps = {
  chat: Pick<Chat, "own" | "loading" | "status" | "sending"> & { stop(): Promise<unknown> };
  steps: StepOffer[];
  text: string;
  attachments: Attachments;
  onTextChange(text: string): void;
  onSend(): void;
  inputRef: RefObject<HTMLTextAreaElement | null>;
  actions: ReactNode;
};

export function Composer({ chat, steps, text, attachments, onTextChange, onSend, inputRef, actions }: ComposerProps) {
  const listId = useId();
  /** Null once the list was dismissed. */
  const [position, setPosition] = useState<number | null>(0);
  const completions = position === null ? [] : completionsFor(text, steps).slice(0, COMPLETIONS_SHOWN);
  const chosen = completions[position ?? 0];
  const busy = chat.status === "running" || chat.status === "waiting";

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>) {
    if (!chosen || position === null || event.shiftKey || isComposing(event)) return submitOnEnter(event);
    if (event.key === "ArrowDown") setPosition((position + 1) % completions.length);
    else if (event.key === "ArrowUp") setPosition((position + completions.length - 1) % completions.length);
    else if (event.key === "Enter" || event.key === "Tab") onTextChange(`/${chosen.skill} `);
    else if (event.key === "Escape") setPosition(null);
    else return;
    event.preventDefault();
  }

  function stop() {
    chat.stop().catch((error) => toast.error(`The run was not stopped: ${errorMessage(error)}`));
    inputRef.current?.focus();
  }

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        onSend();
      }}
      className="relative rounded-xl border border-border-strong bg-surface shadow-xs has-[textarea:focus]:border-accent"
    >
      {chosen && (
        <div
          id={listId}
          role="listbox"
          aria-label="Skills to activate"
          className="absolute inset-x-0 bottom-full z-10 mb-1.5 rounded-lg border bg-raised p-1 shadow-popover"
        >
          {completions.map((completion, index) => (
            <div
              key={completion.skill}
              id={`${listId}-${index}`}
              role="option"
              tabIndex={-1}
              aria-selected={completion === chosen}
              onMouseDown={(event) => {
                event.preventDefault();
                onTextChange(`/${completion.skill} `);
              }}
              className="flex h-7 cursor-pointer items-center justify-between gap-3 rounded-md px-2 hover:bg-hover aria-selected:bg-selected"
            >
              <span className="truncate">/{completion.skill}</span>
              <SkillStatus state={completion.state} />
            </div>
          ))}
        </div>
      )}
      <UnsentFileList attachments={attachments} onRemoved={() => inputRef.current?.focus()} />
      <textarea
        ref={inputRef}
        aria-label="Message"
        aria-autocomplete="list"
        aria-controls={chosen && listId}
        aria-activedescendant={chosen && `${listId}-${position}`}
        placeholder={steps.some(({ skills }) => skills.length > 0) ? "Message, or / for a skill" : "Message"}
        rows={1}
        value={text}
        onChange={(event) => {
          onTextChange(event.target.value);
          setPosition(0);
        }}
        onKeyDown={onKeyDown}
        onPaste={(event) => attachPasted(attachments, event)}
        onBlur={() => setPosition(null)}
        className="field-sizing-content block max-h-[30vh] min-h-10 w-full resize-none px-3 pt-2.5 text-base outline-none placeholder:text-muted/85"
      />
      <div className="flex items-center gap-1 p-1.5">
        <AttachButton attachments={attachments} />
        <div className="flex min-w-0 flex-wrap items-center gap-1">{actions}</div>
        {busy ? (
          <Button key="stop" size="sm" icon={Square} className="ml-auto" onClick={stop}>
            Stop
          </Button>
        ) : (
          <IconButton
            type="submit"
            size="sm"
            variant="primary"
            icon={ArrowUp}
            label="Send"
            className="ml-auto"
            loading={chat.sending}
            disabledReason={cannotSend(chat) || attachments.unready || (!text.trim() && "Write a message first.")}
          />
        )}
      </div>
    </form>
  );
}
