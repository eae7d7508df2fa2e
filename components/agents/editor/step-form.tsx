import { RunStepButton } from "@/components/playground/run-step-button";
import { Card } from "@/components/ui/card";
import { Section } from "@/components/ui/section";
import { placeholdersIn } from "@/lib/engine/runtime/step-placeholders";
import type { Step } from "@/lib/features/agents/agent-definition";
import { changeStep } from "../draft-edits";
import { SkillsSection } from "../skills/skills-section";
import { ToolBindings } from "../tools/tool-bindings";
import { ToolPicker } from "../tools/tool-picker";
import { StepContext, type StepEditor, useEditor, useStep } from "./editor-context";
import { InstructionsField } from "./instructions-field";
import { ModelField } from "./model-field";
import { useJumpTarget } from "./use-place";

export function StepForm({ step }: { step: Step }) {
  const { state, check, autosave } = useEditor();
  const { steps } = state.draft;
  const index = steps.indexOf(step);
  // A step that was just renamed is still checked under its old name, in the same position.
  const checked =
    check.steps.find(({ name }) => name === step.name) ??
    (check.steps.length === steps.length ? check.steps[index] : undefined);
  const used = placeholdersIn(step.instructions);
  const needs = steps.slice(0, index).flatMap(({ name }) => (used.includes(name) ? name : []));
  const editStep: StepEditor["editStep"] = (change, timing) =>
    autosave.edit((draft) => changeStep(draft, step.name, change), timing);
  return (
    <StepContext value={{ step, checked, editStep }}>
      <div className="space-y-4">
        {steps.length > 1 && (
          <div className="flex items-center justify-between gap-3">
            <h2 className="truncate font-semibold text-base">
              {step.name}{" "}
              <span className="font-normal text-muted">
                · step {index + 1} of {steps.length}
              </span>
            </h2>
            <RunStepButton step={step.name} needs={needs} />
          </div>
        )}
        <ModelField />
        <InstructionsField />
      </div>
      <SkillsSection />
      <DirectTools />
    </StepContext>
  );
}

function DirectTools() {
  const { step, checked, editStep } = useStep();
  const rows = checked?.tools.filter(({ tool }) => tool in step.tools) ?? [];
  const add = (tool: string) => editStep((step) => ({ ...step, tools: { ...step.tools, [tool]: null } }));
  return (
    <div {...useJumpTarget("direct tools")}>
      <Section
        title="Direct tools"
        description="Offered in every request, whichever skills are active."
        actions={<ToolPicker label="Add direct tool" taken={Object.keys(step.tools)} onPick={add} />}
      >
        {Object.keys(step.tools).length > 0 && (
          <Card tone={rows.some(({ fault }) => fault) ? "danger" : undefined} className="divide-y">
            <ToolBindings
              bindings={step.tools}
              checked={rows}
              onChange={(change) => editStep((step) => ({ ...step, tools: change(step.tools) }))}
            />
          </Card>
        )}
      </Section>
    </div>
  );
}
