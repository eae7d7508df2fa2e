import type { RuntimeStep } from "@/lib/engine/runtime/types";
import { runScratchTurn } from "../scratch-turn";

export interface Trial {
  /** The skills' names, in order. */
  activated: string[];
  /** The turn did not end, so a skill that is missing from `activated` is no miss. */
  error?: string;
}

/** One whole turn. It is cut short only once every `watched` skill is active, since nothing can undo that. */
export async function runTrial(
  step: RuntimeStep,
  query: string,
  watched: string[],
  signal: AbortSignal,
): Promise<Trial> {
  const activated: string[] = [];
  const settled = new AbortController();
  const { status, error } = await runScratchTurn({
    steps: [step],
    message: query,
    signal: AbortSignal.any([signal, settled.signal]),
    onEvent(event) {
      if (event.type === "skill.activated" && event.by !== "preload") activated.push(event.skill);
      // Not at the activation itself, since the same response may activate more.
      if (event.type === "model.requested" && watched.every((name) => activated.includes(name))) settled.abort();
    },
  });
  if (status === "completed" || settled.signal.aborted) return { activated };
  return { activated, error: error ?? "The turn did not finish." };
}
