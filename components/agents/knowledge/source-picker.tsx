import { Plus } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Picker } from "@/components/ui/picker";
import { useEditor } from "../editor/editor-context";
import { NEW_SOURCE, NewSourceDialog } from "./new-source-dialog";
import { useSources } from "./use-sources";

/** Adds a source that the skill does not declare. */
export function SourcePicker({ taken, onPick }: { taken: (string | null)[]; onPick: (source: string) => void }) {
  const { readOnly } = useEditor();
  const { picker } = useSources();
  const [creating, setCreating] = useState(false);
  const items = picker.items.map((item) => ({
    ...item,
    disabledReason: taken.includes(item.value) && "Already here.",
  }));
  return (
    <>
      <Picker
        {...picker}
        trigger={
          <Button size="sm" variant="ghost" icon={Plus} disabledReason={readOnly}>
            Add source
          </Button>
        }
        align="end"
        items={[...items, NEW_SOURCE]}
        onSelect={(value) => (value === NEW_SOURCE.value ? setCreating(true) : onPick(value))}
      />
      {creating && <NewSourceDialog onCreated={onPick} onClose={() => setCreating(false)} />}
    </>
  );
}
