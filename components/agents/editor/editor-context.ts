import { createContext, use } from "react";
import type { Autosave, AutosaveState, SaveTiming } from "@/components/autosave/autosave";
import type { Integration } from "@/components/integrations/integration-types";
import type { Outputs } from "@/lib/api/client";
import type { AgentDefinition, Step } from "@/lib/features/agents/agent-definition";

export type Agent = Outputs["agents"]["get"];
export type Check = Outputs["agents"]["check"];
export type CheckedStep = Check["steps"][number];
export type CheckedRepository = CheckedStep["repositories"][number];
export type CheckedCard = CheckedStep["cards"][number];
export type CheckedSource = CheckedCard["sources"][number];
export type CheckedBinding = CheckedStep["tools"][number];

export interface Editor {
  agent: Agent;
  autosave: Autosave<AgentDefinition>;
  state: AutosaveState<AgentDefinition>;
  /** Of the saved draft, so it trails the edits by a moment. */
  check: Check;
  integrations: Integration[];
  /** Why nothing can be edited, or false. */
  readOnly: string | false;
}

export interface StepEditor {
  step: Step;
  /** Absent until a new step has been saved and checked. */
  checked?: CheckedStep;
  editStep(change: (step: Step) => Step, timing?: SaveTiming): void;
}

export const EditorContext = createContext<Editor | null>(null);
export const StepContext = createContext<StepEditor | null>(null);

export function useEditor(): Editor {
  const editor = use(EditorContext);
  if (!editor) throw new Error("useEditor is only for parts of the agent editor.");
  return editor;
}

export function useStep(): StepEditor {
  const step = use(StepContext);
  if (!step) throw new Error("useStep is only for parts of a step's form.");
  return step;
}
