import type { JSONSchema7 } from "@ai-sdk/provider";
import type { SkillState } from "./events";
import { offeredTools } from "./offered-tools";
import { entriesOf } from "./read-transcript";
import { skillStates } from "./skill-states";
import { modelKey, startDryTurn } from "./step-state";
import { syncStep } from "./sync-step";
import type { Transcript } from "./transcript";
import type { Approval, RuntimeStep } from "./types";

export interface StepOffer {
  step: string;
  skills: SkillState[];
  searchable: number;
  /** The step's model, instructions or skills are no longer those that the conversation last ran with. */
  changed: boolean;
  tools: {
    /** The readable name. */
    name: string;
    description: string;
    inputSchema: JSONSchema7;
    skill: string | null;
    builtIn: boolean;
    approval: Approval;
  }[];
}

/** What each step's next request would offer. Emits and changes nothing. */
export function describeOffer(steps: RuntimeStep[], transcript: Transcript): Promise<StepOffer[]> {
  return Promise.all(
    steps.map(async (step) => {
      const state = await syncStep(startDryTurn(transcript), step);
      const tools = offeredTools(state).map(({ tool, skill }) => ({
        name: tool.name,
        description: tool.description,
        inputSchema: tool.inputSchema,
        skill,
        builtIn: "run" in tool,
        approval: "run" in tool ? "allow" : tool.approval,
      }));
      const last = entriesOf(transcript, "request", step.name).at(-1);
      const outdated = [...state.active.values()].some(
        ({ id, version }) => state.compiled.byId.get(id)?.version !== version,
      );
      const changed =
        !!last && (outdated || last.model !== modelKey(step) || state.turn.transcript.length > transcript.length);
      return { step: step.name, ...skillStates(state), changed, tools };
    }),
  );
}
