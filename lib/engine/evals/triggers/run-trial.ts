import type { RuntimeStep } from "@/lib/engine/runtime/types";
import { runScratchTurn, type ScratchTurn } from "../scratch-turn";

export interface Trial {
  /** The skills' names, in order. */
  activated: string[];
  /** The turn broke off before the tested skill had activated, which is no miss. */
  error?: string;
}

interface TrialOptions extends Pick<ScratchTurn, "limits" | "signal"> {
  step: RuntimeStep;
  query: string;
  skill: string;
  /** The other skills that the prompt should fire. */
  owners: string[];
}

/** One whole turn. It is cut short only once the skill and the owners are active, since nothing can undo that. */
export async function runTrial({ step, query, skill, owners, limits, signal }: TrialOptions): Promise<Trial> {
  const activated: string[] = [];
  const settled = new AbortController();
  const { status, error } = await runScratchTurn({
    steps: [step],
    message: query,
    limits,
    signal: AbortSignal.any([signal, settled.signal]),
    onEvent(event) {
      if (event.type === "skill.activated" && event.by !== "preload") activated.push(event.skill);
      // Not at the activation itself, since the same response may activate more.
      if (event.type === "model.requested" && [skill, ...owners].every((name) => activated.includes(name)))
        settled.abort();
    },
  });
  if (status === "completed" || activated.includes(skill)) return { activated };
  return { activated, error: error ?? "The turn did not finish." };
}
