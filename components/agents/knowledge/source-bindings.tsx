import { useState } from "react";
import { type Attachment, sourcesOf } from "@/lib/features/agents/agent-definition";
import { type Bindings, withoutBinding } from "../draft-edits";
import type { CheckedSource } from "../editor/editor-context";
import { BINDING_COLUMNS } from "../tools/binding-row";
import { NewSourceDialog } from "./new-source-dialog";
import { SourceFault } from "./source-fault";
import { type SourceActions, SourceRow } from "./source-row";

type SourceBindingsProps = {
  attachment: Attachment;
  checked: CheckedSource[];
  onChange: (change: (knowledge: Bindings) => Bindings) => void;
};

/** A row per knowledge source, and under the rows a notice for each that is not bound. */
export function SourceBindings({ attachment, checked, onChange }: SourceBindingsProps) {
  // Held here, since the notice that opens the dialog is gone as soon as the dialog has fixed its fault.
  const [creating, setCreating] = useState<{ name: string; proposed?: string }>();
  const actions: SourceActions = {
    bind: (name, source) => onChange((knowledge) => ({ ...knowledge, [name]: source })),
    remove: (name) => onChange((knowledge) => withoutBinding(knowledge, name)),
    create: (name, proposed) => setCreating({ name, proposed }),
  };
  const chosen = new Map(sourcesOf(attachment));
  const current = checked.filter(({ name, required }) => required || chosen.has(name));
  const byName = new Map(current.map((binding) => [binding.name, binding]));
  const names = [...new Set([...byName.keys(), ...chosen.keys()])];
  if (names.length === 0) return null;

  return (
    <>
      <div className="space-y-1.5 px-3 py-2.5">
        <div aria-hidden className={`${BINDING_COLUMNS} text-muted text-xs @max-md:hidden`}>
          <span>Knowledge</span>
          <span>Source</span>
        </div>
        {names.map((name) => (
          <SourceRow
            key={name}
            name={name}
            source={chosen.get(name) ?? null}
            checked={byName.get(name)}
            actions={actions}
          />
        ))}
      </div>
      {current.map(
        ({ fault, name, source }) => fault && <SourceFault key={name} {...{ fault, name, source, actions }} />,
      )}
      {creating && (
        <NewSourceDialog
          defaultName={creating.proposed}
          onCreated={(source) => actions.bind(creating.name, source)}
          onClose={() => setCreating(undefined)}
        />
      )}
    </>
  );
}
