import { ArrowDown, ArrowUp, CircleAlert, Ellipsis, GripVertical, Pencil, Plus, Settings2, Trash2 } from "lucide-react";
import { useState } from "react";
import { cn } from "@/components/ui/cn";
import { formatList } from "@/components/ui/format";
import { IconButton } from "@/components/ui/icon-button";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import type { Step } from "@/lib/features/agents/agent-definition";
import { placeholderFaults } from "@/lib/features/agents/placeholder-faults";
import { useEditor } from "./editor-context";
import { RemoveStepDialog, StepNameDialog } from "./step-dialogs";
import { usePlace } from "./use-place";
import { type StepOrder, useStepOrder } from "./use-step-order";

const MOST_STEPS = 20;

const rowClasses = (selected: boolean) =>
  cn("flex min-h-8 shrink-0 items-center rounded-md", selected ? "bg-selected font-medium" : "hover:bg-hover");

/** `selected` is null while the agent's details are shown. */
export function StepList({ selected }: { selected: string | null }) {
  const { state, readOnly } = useEditor();
  const { setPlace } = usePlace();
  const [adding, setAdding] = useState(false);
  const order = useStepOrder();
  const { steps } = state.draft;
  const names = steps.map(({ name }) => name);
  // Worked out here, since the server's check trails a move by a moment.
  const unfilled = steps.map(({ instructions }, index) => placeholderFaults(instructions, names.slice(0, index)));
  const tooEarly = names.flatMap((name, index) => {
    const later = names.slice(index + 1).filter((other) => unfilled[index]?.some(({ named }) => named === other));
    return later.length > 0 ? `${name} uses the output of ${formatList(later)}, but runs first.` : [];
  });
  return (
    <nav
      aria-label="Steps"
      tabIndex={-1}
      className="relative flex shrink-0 gap-1 overflow-auto p-2 @max-xl/editor:items-center @max-xl/editor:border-b @xl/editor:w-44 @xl/editor:flex-col @xl/editor:border-r"
    >
      <button
        type="button"
        aria-current={selected === null}
        className={cn(rowClasses(selected === null), "gap-2 px-2")}
        onClick={() => setPlace({ details: true })}
      >
        <Settings2 className="size-3.5 text-muted" />
        Details
      </button>
      <div className="flex items-center justify-between pl-2 @xl/editor:mt-2">
        <h2 className="font-medium text-muted text-xs">Steps</h2>
        <IconButton
          size="sm"
          icon={Plus}
          label="Add step"
          disabledReason={readOnly || (steps.length >= MOST_STEPS && `An agent has at most ${MOST_STEPS} steps.`)}
          onClick={() => setAdding(true)}
        />
      </div>
      <ol className="flex gap-0.5 @xl/editor:flex-col">
        {steps.map((step, index) => (
          <StepRow
            key={step.name}
            step={step}
            index={index}
            selected={step.name === selected}
            unfilled={Boolean(unfilled[index]?.length)}
            order={order}
          />
        ))}
      </ol>
      <div aria-live="polite" className="wrap-anywhere px-2 text-danger text-xs @max-xl/editor:sr-only">
        <span className="sr-only">{order.announcement}</span>
        {tooEarly.join(" ")}
      </div>
      {steps.length > 1 && (
        <p className="px-2 pt-1 text-muted text-xs @max-xl/editor:hidden">
          Steps run in order. The last one writes the reply.{" "}
          {order.movable && "Drag one, or press Alt with ↑ or ↓, to move it."}
        </p>
      )}
      {adding && <StepNameDialog onClose={() => setAdding(false)} />}
    </nav>
  );
}

type StepRowProps = { step: Step; index: number; selected: boolean; unfilled: boolean; order: StepOrder };

function StepRow({ step, index, selected, unfilled, order }: StepRowProps) {
  const { state, check, readOnly } = useEditor();
  const { showStep } = usePlace();
  const [dialog, setDialog] = useState<"rename" | "remove">();
  const close = () => setDialog(undefined);
  const { steps } = state.draft;
  const faulty =
    unfilled || check.problems.some((problem) => problem.step === step.name && problem.code !== "placeholder_unknown");
  return (
    <li
      {...order.rowProps(index)}
      className={cn(
        rowClasses(selected),
        "border-transparent border-y-2 data-[drop=after]:border-b-accent data-[drop=before]:border-t-accent",
      )}
    >
      {order.movable && <GripVertical aria-hidden className="-mr-2 size-3.5 shrink-0 cursor-grab text-muted" />}
      <button
        type="button"
        aria-current={selected}
        title={step.name}
        {...order.keyProps(index)}
        className="flex min-h-7 min-w-0 flex-1 items-center gap-2 rounded-md pl-2 text-left"
        onClick={() => showStep(step.name)}
      >
        <span aria-hidden className="w-3.5 shrink-0 text-center text-muted text-xs tabular-nums">
          {index + 1}
        </span>
        <span className="min-w-0 max-w-28 *:block *:truncate">
          <span>{step.name}</span>
          {steps.length > 1 && <span className="font-normal text-muted text-xs">{step.model}</span>}
        </span>
        {faulty && <CircleAlert role="img" aria-label="has problems" className="size-3.5 shrink-0 text-danger" />}
      </button>
      {!readOnly && (
        <Menu align="start" trigger={<IconButton size="sm" icon={Ellipsis} label={`Actions for ${step.name}`} />}>
          <MenuItem icon={Pencil} onSelect={() => setDialog("rename")}>
            Rename
          </MenuItem>
          {index > 0 && (
            <MenuItem icon={ArrowUp} onSelect={() => order.move(index, index - 1)}>
              Move up
            </MenuItem>
          )}
          {index < steps.length - 1 && (
            <MenuItem icon={ArrowDown} onSelect={() => order.move(index, index + 1)}>
              Move down
            </MenuItem>
          )}
          <MenuSeparator />
          <MenuItem
            icon={Trash2}
            danger
            disabledReason={steps.length === 1 && "An agent needs at least one step."}
            onSelect={() => setDialog("remove")}
          >
            Remove
          </MenuItem>
        </Menu>
      )}
      {dialog === "rename" && <StepNameDialog current={step.name} onClose={close} />}
      {dialog === "remove" && <RemoveStepDialog step={step} onClose={close} />}
    </li>
  );
}
