import type { RuntimeStep } from "@/lib/engine/runtime/types";
import { runScratchTurn } from "../scratch-turn";

const QUOTED_CHARACTERS = 200;

/** Asks the step's model, with no skill and no tool, for a JSON list. Throws a sentence when it gives none. */
export async function askForList(
  step: RuntimeStep,
  instructions: string,
  material: object,
  signal: AbortSignal,
): Promise<unknown[]> {
  const { status, text, error } = await runScratchTurn({
    steps: [{ ...step, instructions, tools: [], skills: [], withheld: [] }],
    message: JSON.stringify(material, null, 2),
    signal,
  });
  if (status !== "completed") throw new Error(error ?? "The model was stopped.");
  try {
    // Models wrap the list in a code fence or a sentence, whatever they are told.
    return JSON.parse(text.slice(text.search(/\[\s*["{]/), text.lastIndexOf("]") + 1));
  } catch {
    const start = JSON.stringify(text.slice(0, QUOTED_CHARACTERS));
    throw new Error(`The model "${step.modelName}" did not answer with a JSON list. Its answer began: ${start}`);
  }
}
