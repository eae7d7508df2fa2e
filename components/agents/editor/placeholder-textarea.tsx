import { Popover } from "radix-ui";
import { type KeyboardEvent, useId, useLayoutEffect, useRef, useState } from "react";
import { isComposing } from "@/components/playground/send-key";
import { cn } from "@/components/ui/cn";
import { floatingClasses } from "@/components/ui/popover";
import { Textarea } from "@/components/ui/textarea";
import { outputPlaceholder, type PlaceholderFault } from "@/lib/features/agents/placeholder-faults";
import type { Completion } from "./placeholder-completion";

type PlaceholderTextareaProps = {
  value: string;
  readOnly: boolean;
  faults: PlaceholderFault[];
  completion: Completion | null;
  onChange(text: string): void;
  /** Null when the completions were dismissed. */
  onCaretChange(caret: number | null): void;
};

/** A textarea cannot mark its text, so a clear copy lies over it, which holds the underlines and anchors the list. */
export function PlaceholderTextarea({ value, faults, completion, onCaretChange, ...props }: PlaceholderTextareaProps) {
  const listId = useId();
  const input = useRef<HTMLTextAreaElement>(null);
  const copy = useRef<HTMLDivElement>(null);
  const [position, setPosition] = useState(0);
  const steps = completion?.steps ?? [];
  const chosen = steps[position];
  const followScroll = () => copy.current?.scrollTo({ top: input.current?.scrollTop });
  useLayoutEffect(() => void followScroll());

  function complete(step: string) {
    if (!completion) return;
    input.current?.setSelectionRange(completion.start, completion.end);
    // Setting the value instead would clear the browser's undo history.
    document.execCommand("insertText", false, outputPlaceholder(step));
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>) {
    if (!chosen || event.shiftKey || isComposing(event)) return;
    const by = { ArrowDown: 1, ArrowUp: steps.length - 1 }[event.key];
    if (by !== undefined) setPosition((position + by) % steps.length);
    else if (event.key === "Enter" || event.key === "Tab") complete(chosen);
    else if (["Escape", "ArrowLeft", "ArrowRight", "Home", "End"].includes(event.key)) return onCaretChange(null);
    else return;
    event.preventDefault();
  }

  const layer = "pointer-events-none wrap-break-word whitespace-pre-wrap text-sm text-transparent";
  return (
    <Popover.Root open={Boolean(chosen)}>
      <div className="relative">
        <Textarea
          ref={input}
          rows={4}
          placeholder="Say who the agent is and how it should answer."
          aria-autocomplete="list"
          aria-controls={chosen && listId}
          aria-activedescendant={chosen && `${listId}-${chosen}`}
          className="[scrollbar-gutter:stable]"
          readOnly={props.readOnly}
          value={value}
          onChange={({ target }) => {
            props.onChange(target.value);
            onCaretChange(target.selectionStart);
            setPosition(0);
          }}
          onKeyDown={onKeyDown}
          onScroll={followScroll}
          onPointerDown={() => onCaretChange(null)}
          onBlur={() => onCaretChange(null)}
        />
        {(faults.length > 0 || completion) && (
          <div
            ref={copy}
            aria-hidden
            className={cn(layer, "absolute inset-px overflow-hidden px-2.5 py-1.5 [scrollbar-gutter:stable]")}
          >
            <MarkedText text={value} faults={faults} completion={completion} />
          </div>
        )}
      </div>
      <Popover.Portal>
        <Popover.Content
          id={listId}
          role="listbox"
          aria-label="Outputs of earlier steps"
          align="start"
          sideOffset={4}
          collisionPadding={8}
          onOpenAutoFocus={(event) => event.preventDefault()}
          onCloseAutoFocus={(event) => event.preventDefault()}
          onMouseDown={(event) => event.preventDefault()}
          className={cn(floatingClasses, "max-w-[calc(100vw-1rem)] p-1")}
        >
          {steps.map((step) => (
            <div
              key={step}
              id={`${listId}-${step}`}
              role="option"
              tabIndex={-1}
              aria-selected={step === chosen}
              onMouseDown={() => complete(step)}
              className="cursor-pointer truncate rounded-md px-2 font-mono text-xs leading-7 hover:bg-hover aria-selected:bg-selected"
            >
              {outputPlaceholder(step)}
            </div>
          ))}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

function MarkedText({
  text,
  faults,
  completion,
}: { text: string } & Pick<PlaceholderTextareaProps, "faults" | "completion">) {
  const marks = [
    ...faults.map(({ start, written }) => ({ start, end: start + written.length, Mark: Underline })),
    ...(completion ? [{ ...completion, Mark: Anchor }] : []),
  ].sort((a, b) => a.start - b.start);
  return (
    <>
      {marks.flatMap(({ start, end, Mark }, index) => [
        text.slice(marks[index - 1]?.end ?? 0, start),
        <Mark key={start}>{text.slice(start, end)}</Mark>,
      ])}
      {/* A final line break takes a line in a textarea, and here only with something after it. */}
      {`${text.slice(marks.at(-1)?.end)} `}
    </>
  );
}

const Underline = ({ children }: { children: string }) => (
  <span className="rounded-xs bg-danger/10 underline decoration-danger decoration-wavy">{children}</span>
);

const Anchor = ({ children }: { children: string }) => (
  <Popover.Anchor asChild>
    <span>{children}</span>
  </Popover.Anchor>
);
