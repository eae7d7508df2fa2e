import { useMutation } from "@tanstack/react-query";
import { Pencil } from "lucide-react";
import { useRef, useState } from "react";
import { flushSync } from "react-dom";
import { Button } from "@/components/ui/button";
import { errorMessage } from "@/components/ui/error-message";
import { Field } from "@/components/ui/field";
import { IconButton } from "@/components/ui/icon-button";
import { Textarea } from "@/components/ui/textarea";
import { isComposing, submitOnEnter } from "./send-key";

type OnEdit = (text: string) => Promise<void>;

/** By run. The chat is mounted afresh when the layout changes, which must not lose an edit. */
const unsentEdits = new Map<string, string>();

export function SentMessage({ runId, text, onEdit }: { runId: string; text: string; onEdit?: OnEdit }) {
  const [editing, setEditing] = useState(unsentEdits.has(runId));
  const pencil = useRef<HTMLButtonElement>(null);

  function cancel() {
    unsentEdits.delete(runId);
    flushSync(() => setEditing(false));
    pencil.current?.focus();
  }

  if (editing && onEdit) return <MessageEditor runId={runId} first={text} onEdit={onEdit} onCancel={cancel} />;
  return (
    <div className="mb-1 flex items-center justify-end gap-1">
      {onEdit && (
        <IconButton ref={pencil} size="sm" icon={Pencil} label="Edit and rerun" onClick={() => setEditing(true)} />
      )}
      <article
        aria-label="Message sent"
        className="wrap-anywhere max-w-[85%] whitespace-pre-wrap rounded-xl bg-selected px-3 py-2 text-base"
      >
        {text}
      </article>
    </div>
  );
}

function MessageEditor({
  runId,
  first,
  onEdit,
  onCancel,
}: {
  runId: string;
  first: string;
  onEdit: OnEdit;
  onCancel(): void;
}) {
  const [text, setText] = useState(unsentEdits.get(runId) ?? first);
  const rerun = useMutation({
    meta: { keepsQueries: true },
    mutationFn: () => onEdit(text),
    onSuccess: () => unsentEdits.delete(runId),
  });
  const empty = !text.trim() && "Write a message first.";
  return (
    <form
      className="flex flex-col gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        if (!empty && !rerun.isPending) rerun.mutate();
      }}
    >
      <Field
        hideLabel
        label="Edited text"
        hint="A new conversation goes on from here. This one stays as it is."
        error={rerun.error && errorMessage(rerun.error)}
      >
        <Textarea
          autoFocus
          rows={2}
          value={text}
          onFocus={({ target }) => target.setSelectionRange(text.length, text.length)}
          onChange={({ target }) => {
            unsentEdits.set(runId, target.value);
            setText(target.value);
          }}
          onKeyDown={(event) => (event.key === "Escape" && !isComposing(event) ? onCancel() : submitOnEnter(event))}
        />
      </Field>
      <div className="flex justify-end gap-2">
        <Button size="sm" onClick={onCancel}>
          Cancel
        </Button>
        <Button size="sm" type="submit" variant="primary" loading={rerun.isPending} disabledReason={empty}>
          Rerun
        </Button>
      </div>
    </form>
  );
}
