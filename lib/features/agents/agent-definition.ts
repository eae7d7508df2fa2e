import { z } from "zod";
import { dotlessNameSchema, handleSchema, nameSchema } from "../field-schemas";
import { toolNameSchema } from "../integrations/tool-name";
import { LATEST, parseSkillRef } from "../skills/skill-ref";

export const DEFAULT_CATALOG_BUDGET = 8000;

export const approvalSchema = z.enum(["allow", "ask", "deny"]);

/** From a tool to the name of a config of its integration. Null until one is chosen. */
const bindingsSchema = z.record(toolNameSchema, nameSchema.nullable()).default({});

const attachmentSchema = z.strictObject({
  /** Stored by the skill's ID. With neither `@3` nor `@label`, a draft follows `latest` and a release pins it. */
  ref: handleSchema,
  preload: z.boolean().default(false),
  /** A tool here that the skill does not require is one that the builder added. */
  bindings: bindingsSchema,
  /** From the name that the skill searches by to a knowledge source. Null until one is chosen. */
  knowledge: z.record(nameSchema, nameSchema.nullable()).optional(),
  /** With `repository/*`: the skills to leave out. */
  except: z.array(handleSchema).max(10_000).optional(),
});

const stepSchema = z.strictObject({
  name: dotlessNameSchema,
  model: nameSchema,
  instructions: z.string().max(200_000).default(""),
  tools: bindingsSchema,
  approvals: z.record(toolNameSchema, approvalSchema).default({}),
  skills: z.array(attachmentSchema).max(10_000).default([]),
  catalogBudget: z.number().int().min(100).max(1_000_000).default(DEFAULT_CATALOG_BUDGET),
});

/** Each that is left out has its default. */
const limitsSchema = z.strictObject({
  modelCalls: z.number().int().min(1).max(1000).optional(),
  seconds: z.number().int().min(1).max(86_400).optional(),
  tokens: z.number().int().min(1).max(1e9).optional(),
});

export const definitionSchema = z.strictObject({
  description: z.string().max(1000).default(""),
  suggestedPrompts: z.array(z.string().max(1000)).max(12).default([]),
  limits: limitsSchema.optional(),
  steps: z
    .array(stepSchema)
    .min(1)
    .max(20)
    .refine((steps) => new Set(steps.map(({ name }) => name)).size === steps.length, "Two steps have the same name"),
});

export type AgentDefinition = z.infer<typeof definitionSchema>;
export type Step = z.infer<typeof stepSchema>;
export type Attachment = z.infer<typeof attachmentSchema>;

export function parseDefinition(json: string): AgentDefinition {
  return JSON.parse(json);
}

/** Direct tools and every attachment's, as `[tool, config]`. */
export function bindingsOf(step: Step): [string, string | null][] {
  return [step.tools, ...step.skills.map(({ bindings }) => bindings)].flatMap((bindings) => Object.entries(bindings));
}

/** As `[name in the skill, source]`. */
export function sourcesOf({ knowledge }: Attachment): [string, string | null][] {
  return Object.entries(knowledge ?? {});
}

/** The knowledge sources that the step's attachments are bound to. */
export function sourceNamesOf(step: Step): string[] {
  return step.skills.flatMap(sourcesOf).flatMap(([, source]) => source ?? []);
}

/** Null when the attachment is pinned. */
export function labelFollowed({ ref }: Attachment): string | null {
  const { at } = parseSkillRef(ref);
  return typeof at === "number" ? null : (at ?? LATEST);
}
