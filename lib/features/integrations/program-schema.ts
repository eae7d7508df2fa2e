import { z } from "zod";
import { textSchema } from "../field-schemas";

const MAX_ENTRIES = 100;

export const variableNameSchema = z
  .string()
  .regex(/^[A-Za-z_]\w{0,199}$/, "A variable's name has only letters, digits and underscores, and no digit first");

export const commandSchema = textSchema(2000).min(1, "Enter the command");

const variables = <Value extends z.ZodType>(value: Value) =>
  z
    .record(variableNameSchema, value)
    .refine((all) => Object.keys(all).length <= MAX_ENTRIES, `At most ${MAX_ENTRIES} variables`)
    .default({});

/** A stdio MCP server. */
export const programSchema = z.strictObject({
  command: commandSchema,
  args: z.array(textSchema(4000)).max(MAX_ENTRIES).default([]),
  env: variables(textSchema(16_384)),
  secretEnv: variables(textSchema(16_384).nullable()).describe(
    "Write-only. Null keeps a variable's stored value, while the command and arguments stay the same",
  ),
});

/** As stored and shown: for each secret variable, only whether it has a value. */
export const storedProgramSchema = programSchema.extend({ secretEnv: z.record(z.string(), z.boolean()) });

export type ProgramInput = z.infer<typeof programSchema>;
export type StoredProgram = z.infer<typeof storedProgramSchema>;

export function programOf({ program }: { program: string | null }): StoredProgram | null {
  return program === null ? null : JSON.parse(program);
}

/** The same, where a secret variable without a value clears the stored one. */
export function keepingNoVariables(program: ProgramInput): ProgramInput {
  const secretEnv = Object.fromEntries(Object.entries(program.secretEnv).map(([name, value]) => [name, value ?? ""]));
  return { ...program, secretEnv };
}
