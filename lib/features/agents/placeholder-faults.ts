import { placeholdersIn } from "@/lib/engine/runtime/step-placeholders";

export const outputPlaceholder = (step: string) => `{{steps.${step}.output}}`;

/** Anything in double braces, or a dotted path after one or two opening braces. */
const CANDIDATE = /\{\{[^{}]*\}\}|\{\{?\s*[\w-]+\.[\w.-]*(?:\s*\}{1,2})?/g;

export interface PlaceholderFault {
  start: number;
  written: string;
  message: string;
  /** The step that a well-formed placeholder names. */
  named?: string;
  /** The placeholder that a misspelt one stands for, when that is clear. */
  meant?: string;
}

/** Placeholders that would not be filled, in order. Other text in braces, such as `{{customer.name}}`, is only text. */
export function placeholderFaults(instructions: string, earlierSteps: string[]): PlaceholderFault[] {
  return [...instructions.matchAll(CANDIDATE)].flatMap(({ 0: written, index: start }): PlaceholderFault[] => {
    const [named] = placeholdersIn(written);
    if (named !== undefined) {
      const message = `The instructions use "${named}", which is not an earlier step.`;
      return earlierSteps.includes(named) ? [] : [{ start, written, named, message }];
    }
    const words = written
      .replace(/[{}\s]/g, "")
      .toLowerCase()
      .split(".");
    const step = earlierSteps.find((name) => words.includes(name.toLowerCase()));
    const signs = [/^steps?$/.test(words[0] ?? ""), step, /^outputs?$/.test(words.at(-1) ?? "")];
    if (words.length < 2 || signs.filter(Boolean).length < 2) return [];
    const meant = step && outputPlaceholder(step);
    const message = `${written} is not a placeholder. Write ${meant ?? outputPlaceholder("NAME")}.`;
    return [{ start, written, meant, message }];
  });
}
