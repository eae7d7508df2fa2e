import { BookOpen, Plus, X } from "lucide-react";
import { useState } from "react";
import { useSources } from "@/components/agents/knowledge/use-sources";
import { Button } from "@/components/ui/button";
import { passesFocusOn } from "@/components/ui/focus-trail";
import { IconButton } from "@/components/ui/icon-button";
import { Picker, type PickerItem } from "@/components/ui/picker";
import { SOURCE_NAME } from "@/lib/engine/skill-format/read-tools";

export function KnowledgeField({ names, onChange }: { names: string[]; onChange: (names: string[]) => void }) {
  const { picker } = useSources();
  const [search, setSearch] = useState("");
  const typed = search.trim();
  const items: PickerItem[] = picker.items.filter(({ value }) => value.toLowerCase().includes(typed.toLowerCase()));
  if (SOURCE_NAME.test(typed) && !items.some(({ value }) => value === typed)) {
    items.push({ value: typed, label: typed, icon: Plus, description: "Each agent chooses the source behind it." });
  }
  return (
    <fieldset aria-label="Knowledge sources" className="min-w-0">
      <div className="flex items-center justify-between gap-3">
        <span className="font-medium">Knowledge sources</span>
        <Picker
          {...picker}
          trigger={
            <Button size="sm" icon={Plus}>
              Add source
            </Button>
          }
          align="end"
          onSearchChange={setSearch}
          items={items.map((item) => ({ ...item, disabledReason: names.includes(item.value) && "Already declared." }))}
          onSelect={(name) => onChange([...names, name])}
          empty={typed ? "A name has letters, digits, hyphens, underscores or dots." : "There are no sources yet."}
          footer="Or type any name"
        />
      </div>
      <ul className="mt-1.5 divide-y rounded-md border empty:hidden">
        {names.map((name) => (
          <li key={name} ref={passesFocusOn} className="flex items-center gap-2 pl-2.5">
            <BookOpen className="size-3.5 shrink-0 text-muted" />
            <span className="wrap-anywhere mr-auto py-1 font-mono text-xs">{name}</span>
            <IconButton
              size="sm"
              icon={X}
              label={`Remove the source ${name}`}
              onClick={() => onChange(names.filter((other) => other !== name))}
            />
          </li>
        ))}
      </ul>
      {names.length === 0 && (
        <p className="mt-1 text-muted text-xs">The model can search them once the skill is active.</p>
      )}
    </fieldset>
  );
}
