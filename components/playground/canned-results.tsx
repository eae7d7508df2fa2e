import { useQuery } from "@tanstack/react-query";
import { Plus, Replace, X } from "lucide-react";
import { useState } from "react";
import { api } from "@/components/shell/api";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { cn } from "@/components/ui/cn";
import { Dialog } from "@/components/ui/dialog";
import { errorMessage } from "@/components/ui/error-message";
import { Field } from "@/components/ui/field";
import { formatCount, formatList } from "@/components/ui/format";
import { Picker } from "@/components/ui/picker";
import { Textarea } from "@/components/ui/textarea";
import { TONE_SURFACE, TONE_TEXT } from "@/components/ui/tone";
import { cannedSchema } from "@/lib/engine/runtime/events";
import type { Canned } from "./conversation-store";
import { boundTools, type OfferedTool } from "./offer";

type CannedProps = { agent: string; tools: OfferedTool[]; canned: Canned | undefined; onChange(next: Canned): void };

export function CannedResults(props: CannedProps) {
  const [open, setOpen] = useState(false);
  const names = Object.keys(props.canned ?? {});
  const on = names.length > 0;
  return (
    <>
      <Button
        size="sm"
        variant={on ? "secondary" : "ghost"}
        icon={Replace}
        tooltip={on && `Not really called: ${formatList(names)}`}
        className={cn("min-w-0 shrink", on && [TONE_SURFACE.warning, TONE_TEXT.warning])}
        onClick={() => setOpen(true)}
      >
        <span className="truncate">{on ? formatCount(names.length, "canned result") : "Canned results"}</span>
      </Button>
      {open && <CannedDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

function CannedDialog({ agent, tools, canned, onChange, onClose }: CannedProps & { onClose(): void }) {
  const [entries, setEntries] = useState(Object.entries(canned ?? {}));
  const [failure, setFailure] = useState<string>();
  const check = useQuery(api.agents.check.queryOptions({ input: { name: agent } }));
  const offered = tools.flatMap(({ name, builtIn }) => (builtIn ? [] : name));
  const names = new Set([...offered, ...boundTools(check.data?.steps ?? [])]);
  const free = [...names].filter((name) => !entries.some(([taken]) => taken === name)).sort();

  function save() {
    const { data, error } = cannedSchema.safeParse(Object.fromEntries(entries));
    if (error) return setFailure(error.issues.map(({ path, message }) => `${path.join()}: ${message}`).join(" "));
    try {
      onChange(data);
      onClose();
    } catch (cause) {
      setFailure(`The browser could not keep these results: ${errorMessage(cause)}`);
    }
  }

  return (
    <Dialog
      open
      onOpenChange={onClose}
      title="Canned results"
      description="A tool with a canned result is not called and asks for no approval. The model gets your text, from the next message on."
      onSubmit={save}
      bodyClassName="flex flex-col gap-4"
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary">
            Save
          </Button>
        </>
      }
    >
      {entries.map(([name, text], index) => (
        <Field
          key={name}
          label={`Result of ${name}`}
          className="wrap-anywhere"
          aside={
            <Button
              size="sm"
              variant="ghost"
              icon={X}
              aria-label={`Remove ${name}`}
              onClick={() => setEntries(entries.toSpliced(index, 1))}
            >
              Remove
            </Button>
          }
        >
          <Textarea
            value={text}
            className="font-mono text-xs"
            onChange={({ target }) => setEntries(entries.with(index, [name, target.value]))}
          />
        </Field>
      ))}
      <Picker
        searchLabel="Search tools"
        loading={check.isPending}
        error={check.error}
        empty={names.size === 0 ? "This agent has no outside tools." : undefined}
        items={free.map((name) => ({ value: name, label: name }))}
        onSelect={(name) => setEntries([...entries, [name, ""]])}
        trigger={
          <Button size="sm" icon={Plus} className="self-start">
            Add a tool
          </Button>
        }
      />
      {failure && <Callout tone="danger">{failure}</Callout>}
    </Dialog>
  );
}
