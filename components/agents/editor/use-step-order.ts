import { type DragEvent, type KeyboardEvent, useState } from "react";
import { moveStep } from "../draft-edits";
import { useEditor } from "./editor-context";
import { usePlace } from "./use-place";

export type StepOrder = ReturnType<typeof useStepOrder>;

/** Moves steps by dragging, and by Alt with an arrow key. */
export function useStepOrder() {
  const { state, autosave, readOnly } = useEditor();
  const { showStep } = usePlace();
  const [drag, setDrag] = useState<{ from: number; to: number }>();
  const [announcement, setAnnouncement] = useState("");
  const { steps } = state.draft;
  const movable = !readOnly && steps.length > 1;

  function move(from: number, to: number) {
    const step = steps[from];
    if (!movable || !step || !steps[to] || from === to) return;
    autosave.edit((draft) => moveStep(draft, from, to));
    setAnnouncement(`${step.name} is now step ${to + 1} of ${steps.length}.`);
    void showStep(step.name);
  }

  const rowProps = (index: number) => ({
    draggable: movable,
    "data-drop": drag?.to === index && drag.from !== index ? (drag.from < index ? "after" : "before") : undefined,
    onDragStart({ dataTransfer }: DragEvent) {
      dataTransfer.effectAllowed = "move";
      // Some browsers start no drag without data. As plain text, it could be dropped into the instructions.
      dataTransfer.setData("application/x-step", String(index));
      setDrag({ from: index, to: index });
    },
    onDragOver(event: DragEvent) {
      if (!drag) return;
      event.preventDefault();
      if (drag.to !== index) setDrag({ ...drag, to: index });
    },
    onDrop(event: DragEvent) {
      if (!drag) return;
      event.preventDefault();
      move(drag.from, index);
      setDrag(undefined);
    },
    onDragEnd: () => setDrag(undefined),
  });

  const keyProps = (index: number) => ({
    "aria-keyshortcuts": movable ? "Alt+ArrowUp Alt+ArrowDown" : undefined,
    onKeyDown(event: KeyboardEvent) {
      const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (!event.altKey || !by) return;
      event.preventDefault();
      move(index, index + by);
    },
  });

  return { movable, announcement, move, rowProps, keyProps };
}
