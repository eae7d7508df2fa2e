import { outputPlaceholder } from "@/lib/features/agents/placeholder-faults";

export interface Completion {
  /** The part of the text that a chosen placeholder replaces. */
  start: number;
  end: number;
  steps: string[];
}

/** The earlier steps that fit the placeholder being typed at the caret: by its start, or by the step's name alone. */
export function completionAt(text: string, caret: number, earlier: string[]): Completion | null {
  const start = text.slice(0, caret).lastIndexOf("{{");
  const typed = /^\{\{ *([\w.-]*)\}?$/.exec(text.slice(start, caret))?.[1]?.toLowerCase();
  if (start < 0 || typed === undefined) return null;
  const steps = earlier.filter((name) =>
    [name, outputPlaceholder(name).slice(2)].some((form) => form.toLowerCase().startsWith(typed)),
  );
  const rest = /^[\w.-]* *\}\}?/.exec(text.slice(caret))?.[0] ?? "";
  return steps.length > 0 ? { start, end: caret + rest.length, steps } : null;
}
