import type { ZodType } from "zod";

/** Validates a form field with the schema that the server will apply, so that the message appears beside it. */
export function fieldRule(schema: ZodType) {
  return (value: unknown) => schema.safeParse(value).error?.issues[0]?.message;
}

/** For names, addresses and secrets, which a browser must neither complete nor correct. */
export const LITERAL_TEXT = { autoComplete: "off", autoCapitalize: "off", autoCorrect: "off", spellCheck: false };

export const TRIMMED = { setValueAs: (value: string) => value.trim() };
