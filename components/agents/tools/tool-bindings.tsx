import { useState } from "react";
import { type Bindings, bindTools, withoutBinding } from "../draft-edits";
import type { CheckedBinding } from "../editor/editor-context";
import { causeOf, groupBy } from "../faults";
import { BindingFault } from "./binding-fault";
import { BINDING_COLUMNS, type BindingActions, BindingRow } from "./binding-row";
import { type Fix, FixDialog } from "./fix-dialog";

type ToolBindingsProps = {
  bindings: Bindings;
  checked: CheckedBinding[];
  onChange: (change: (bindings: Bindings) => Bindings) => void;
};

/** A row per tool, and under the rows one notice per cause. */
export function ToolBindings({ bindings, checked, onChange }: ToolBindingsProps) {
  // Held here, since the notice that opens a dialog is gone as soon as the dialog has fixed its fault.
  const [fix, setFix] = useState<Fix>();
  const actions: BindingActions = {
    bind: (tools, config) => onChange((bindings) => bindTools(bindings, tools, config)),
    remove: (tool) => onChange((bindings) => withoutBinding(bindings, tool)),
    open: setFix,
  };
  const current = checked.filter(({ tool, required }) => required || tool in bindings);
  const byTool = new Map(current.map((binding) => [binding.tool, binding]));
  const tools = [...new Set([...byTool.keys(), ...Object.keys(bindings)])];
  const faulty = current.flatMap(({ fault, ...binding }) => (fault ? { ...binding, fault } : []));
  if (tools.length === 0) return null;

  return (
    <>
      <div className="space-y-1.5 px-3 py-2.5">
        <div aria-hidden className={`${BINDING_COLUMNS} text-muted text-xs @max-md:hidden`}>
          <span>Tool</span>
          <span>Config</span>
          <span>Approval</span>
        </div>
        {tools.map((tool) => (
          <BindingRow
            key={tool}
            tool={tool}
            config={bindings[tool] ?? null}
            checked={byTool.get(tool)}
            actions={actions}
          />
        ))}
      </div>
      {groupBy(faulty, ({ fault, tool }) => causeOf(fault, tool)).map(([cause, group]) => (
        <BindingFault key={cause} binding={group[0]} tools={group.map(({ tool }) => tool)} actions={actions} />
      ))}
      {fix && <FixDialog fix={fix} onClose={() => setFix(undefined)} />}
    </>
  );
}
