import { z } from "zod";
import { handleSchema } from "../field-schemas";

/** What a tester runs in place of the agent's own parts. It holds for a whole conversation, and edits nothing. */
export const variantSchema = z.strictObject({
  model: handleSchema.optional().describe("Runs every step on this model"),
  versions: z
    .record(handleSchema, z.number().int().min(1).max(1e9))
    .optional()
    .describe("From a skill's name to a version"),
  step: handleSchema.optional().describe("Runs this step alone"),
  outputs: z
    .record(handleSchema, z.string().max(200_000))
    .optional()
    .describe("With `step`: the texts of earlier steps"),
});

export type Variant = z.infer<typeof variantSchema>;

export function variantOf({ variant }: { variant: string | null }): Variant | null {
  return variant === null ? null : JSON.parse(variant);
}
