import { z } from "zod";
import { describeError } from "@/lib/engine/describe-error";

export const TRIGGER_LIMITS = { cases: 500, queryLength: 4000, runs: 10, fileBytes: 4 * 1024 * 1024 };
export const DEFAULT_RUNS = 3;
export const FILE_TOO_LARGE = `A file of trigger cases can have at most ${TRIGGER_LIMITS.fileBytes / 1024 / 1024} MB.`;

export const querySchema = z
  .string({ error: "The prompt must be text" })
  .trim()
  .min(1, "The prompt is empty")
  .max(TRIGGER_LIMITS.queryLength, `The prompt is longer than ${TRIGGER_LIMITS.queryLength} characters`)
  .regex(/^[^\0]*$/, "The prompt contains a NUL character")
  // A database would store another text than the one that was hashed.
  .overwrite((query) => query.toWellFormed());

export const triggerCaseSchema = z.object({ query: querySchema, shouldTrigger: z.boolean() });
export type TriggerCase = z.infer<typeof triggerCaseSchema>;

export const standardCase = z
  .object(
    {
      query: z.string({ error: 'It needs "query", as text' }).pipe(querySchema),
      should_trigger: z.boolean({ error: 'It needs "should_trigger", as true or false' }),
    },
    { error: 'It must be an object with "query" and "should_trigger"' },
  )
  .transform(({ query, should_trigger }) => ({ query, shouldTrigger: should_trigger }));

/** Reads the standard format, `[{query, should_trigger}]`. Throws a sentence that names the first bad case. */
export function readTriggerCases(text: string): TriggerCase[] {
  if (text.length > TRIGGER_LIMITS.fileBytes) throw new Error(FILE_TOO_LARGE);
  let items: unknown;
  try {
    items = JSON.parse(text.trim());
  } catch (error) {
    throw new Error(`The cases are not valid JSON. ${describeError(error)}`);
  }
  if (!Array.isArray(items)) throw new Error('The cases must be a list: [{"query": "…", "should_trigger": true}].');
  demandCount(items.length);
  return items.map((item, index) => parseAt(`Case ${index + 1}`, standardCase, item));
}

/** A prompt on each line that is not blank. Pasted text in the standard format keeps its own verdicts. */
export function readPastedCases(text: string, shouldTrigger: boolean): TriggerCase[] {
  if (/^\s*\[\s*\{/.test(text)) return readTriggerCases(text);
  const lines = text.split(/\r\n?|\n/).flatMap((line, index) => (line.trim() ? { line, number: index + 1 } : []));
  demandCount(lines.length);
  return lines.map(({ line, number }) => ({ query: parseAt(`Line ${number}`, querySchema, line), shouldTrigger }));
}

export function writeTriggerCases(cases: TriggerCase[]): string {
  const standard = cases.map(({ query, shouldTrigger }) => ({ query, should_trigger: shouldTrigger }));
  return `${JSON.stringify(standard, null, 2)}\n`;
}

function demandCount(count: number): void {
  if (count === 0) throw new Error("There are no cases in it.");
  if (count > TRIGGER_LIMITS.cases)
    throw new Error(`There are ${count} cases, and the limit is ${TRIGGER_LIMITS.cases}.`);
}

function parseAt<Value>(place: string, schema: z.ZodType<Value>, value: unknown): Value {
  const { success, data, error } = schema.safeParse(value);
  if (!success) throw new Error(`${place}: ${error.issues[0]?.message}.`);
  return data;
}
