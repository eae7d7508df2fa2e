import { useState } from "react";
import { Field } from "@/components/ui/field";
import { formatCount } from "@/components/ui/format";
import { outputPlaceholder, placeholderFaults } from "@/lib/features/agents/placeholder-faults";
import { groupBy } from "../faults";
import { useEditor, useStep } from "./editor-context";
import { completionAt } from "./placeholder-completion";
import { PlaceholderTextarea } from "./placeholder-textarea";
import { useJumpTarget } from "./use-place";

const FAULTS_SHOWN = 5;

export function InstructionsField() {
  const { state, readOnly } = useEditor();
  const { step, editStep } = useStep();
  const [caret, setCaret] = useState<number | null>(null);
  const names = state.draft.steps.map(({ name }) => name);
  const earlier = names.slice(0, names.indexOf(step.name));
  const text = step.instructions;
  const completion = caret === null ? null : completionAt(text, caret, earlier);
  // A placeholder that is still being typed is not wrong yet.
  const faults = placeholderFaults(text, earlier).filter(({ start }) => start !== completion?.start);
  const write = (instructions: string) => editStep((step) => ({ ...step, instructions }), "after-pause");

  const hint = earlier.length > 0 && (
    <>
      Type {"{{"} for the output of an earlier step:
      {earlier.map((name) => (
        <code key={name} className="ml-1.5 inline-block select-all rounded-sm bg-subtle px-1 font-mono">
          {outputPlaceholder(name)}
        </code>
      ))}
    </>
  );
  const distinct = groupBy(faults, ({ message }) => message);
  const error = distinct.length > 0 && (
    <>
      {distinct.slice(0, FAULTS_SHOWN).map(([message, [{ named, meant, written, start }]]) => (
        <span key={message} className="wrap-anywhere block">
          {message} {named && named !== step.name && names.includes(named) && `Move ${named} above ${step.name}.`}
          {meant && !readOnly && (
            <button
              type="button"
              className="font-medium underline"
              onClick={() => write(text.slice(0, start) + meant + text.slice(start + written.length))}
            >
              Correct it
            </button>
          )}
        </span>
      ))}
      {distinct.length > FAULTS_SHOWN && `And ${formatCount(distinct.length - FAULTS_SHOWN, "other")}.`}
    </>
  );
  return (
    <div {...useJumpTarget("instructions")}>
      <Field label="Instructions" hint={hint} error={error}>
        <PlaceholderTextarea
          value={text}
          readOnly={Boolean(readOnly)}
          faults={faults}
          completion={completion}
          onChange={write}
          onCaretChange={setCaret}
        />
      </Field>
    </div>
  );
}
