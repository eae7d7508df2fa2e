import { z } from "zod";
import { describeError } from "@/lib/engine/describe-error";

const MOST_ITEMS = 100;

const text = z.string().regex(/\S/, "Must not be empty");
/** One item may stand for a list of one. */
const listOf = <Item extends z.ZodType>(item: Item) =>
  z.preprocess((given) => [given ?? []].flat(), z.array(item).max(MOST_ITEMS)).prefault([]);
/** A string stands for an object with only this key. */
const orJust = <Shape extends z.ZodType>(key: string, shape: Shape) =>
  z.preprocess((given) => (typeof given === "string" ? { [key]: given } : given), shape);

const patternSchema = text.max(1000).superRefine((pattern, context) => {
  try {
    new RegExp(pattern);
  } catch (error) {
    context.addIssue({ code: "custom", message: describeError(error) });
  }
});

const callSchema = orJust(
  "tool",
  z.strictObject({ tool: text, arguments: z.record(z.string(), z.unknown()).optional() }),
);

/** Strict, since a misspelt check would never fail. */
const checksSchema = z.strictObject({
  activates: listOf(text),
  does_not_activate: listOf(text),
  calls: listOf(callSchema),
  does_not_call: listOf(callSchema),
  contains: listOf(text),
  does_not_contain: listOf(text),
  matches: listOf(patternSchema),
  files: listOf(orJust("path", z.strictObject({ path: text, contains: text.optional() }))),
  canned: z
    .record(
      z.string(),
      z.unknown().transform((result) => (typeof result === "string" ? result : JSON.stringify(result))),
    )
    .default({}),
});

const assertionSchema = orJust(
  "text",
  z
    .object({ text: text.optional(), description: text.optional() })
    .transform(({ text, description }) => text ?? description)
    .pipe(z.string('Must be a sentence, or an object with one as its "text" or "description"')),
);

export const caseSchema = z
  .object({
    name: z.string().nullish(),
    prompt: text,
    expected_output: z.string().nullish(),
    files: listOf(orJust("path", z.object({ path: text, content: z.string().optional() }))),
    assertions: listOf(assertionSchema),
    expectations: listOf(assertionSchema),
    expected_behavior: listOf(assertionSchema),
    checks: checksSchema.prefault({}),
  })
  .transform(({ name, prompt, files, checks, expected_output, ...lists }) => {
    const expectedOutput = expected_output?.trim() || null;
    const listed = [...new Set([...lists.assertions, ...lists.expectations, ...lists.expected_behavior])];
    const assertions = listed.length === 0 && expectedOutput ? [expectedOutput] : listed;
    return { name: name ?? null, prompt, expectedOutput, files, assertions, checks };
  });

export type BehaviourCase = z.infer<typeof caseSchema> & { id: string };
export type Checks = BehaviourCase["checks"];
