import { eventIterator } from "@orpc/server";
import { z } from "zod";
import { IMPORT_LIMITS } from "@/lib/engine/skill-format/limits";
import { textSchema } from "../field-schemas";
import { labelSchema, skillNameSchema } from "../skills/skill-ref";
import { diagnosticSchema } from "../skills/skill-summary";

export const manifestPathSchema = textSchema(4096).min(1).describe("Where a SKILL.md is in what is imported");

const choiceSchema = z
  .object({ path: manifestPathSchema, skip: z.literal(true).optional(), rename: skillNameSchema.optional() })
  .refine(({ skip, rename }) => !skip !== !rename, "Give either skip or rename");

export const choicesSchema = z.array(choiceSchema).max(IMPORT_LIMITS.skills);

export const publicationSchema = z.object({ label: labelSchema.optional(), message: textSchema(2000).optional() });

/** The released agents that would withhold the skill. Those that the caller may not see are only counted. */
export const withheldInSchema = z.object({ agents: z.array(z.string()), hidden: z.number() });

export const refusalSchema = diagnosticSchema.extend({
  /** Set when different skills share a name, which a choice can settle. */
  duplicate: z.object({ name: z.string(), description: z.string() }).optional(),
});

const progressSchema = z.object({
  type: z.literal("progress"),
  phase: z.enum(["fetching", "reading", "publishing"]),
  /** Bytes while fetching, then skills. */
  done: z.number(),
  /** Zero while it is not known. */
  total: z.number(),
});

export const importResultSchema = z.object({
  type: z.literal("result"),
  skills: z.array(
    z.object({
      id: z.string().nullable(),
      name: z.string(),
      description: z.string(),
      /** Where its `SKILL.md` is in what was imported. */
      path: z.string(),
      files: z.array(z.string()),
      requiredTools: z.array(z.string()),
      warnings: z.array(diagnosticSchema),
      /** Other `SKILL.md` paths with identical content. */
      copies: z.array(z.string()),
      /** `SKILL.md` paths that are files of this skill. */
      innerManifests: z.array(z.string()),
      version: z.number(),
      unchanged: z.boolean(),
      withheldIn: withheldInSchema,
      /** A protected label that does not move, since approval is requested instead. */
      pendingLabel: z.string().optional(),
      /** A label that does not move, since it needs passing tests. A warning says what is missing. */
      gatedLabel: z.string().optional(),
    }),
  ),
  /** `SKILL.md` paths that a choice left out. */
  skipped: z.array(z.string()),
  errors: z.array(refusalSchema),
});

export const sourceImportResultSchema = importResultSchema.extend({
  /** The commit, or a digest of the index. */
  fingerprint: z.string(),
});

export const progressThen = <Result extends z.ZodObject>(result: Result) =>
  eventIterator(z.discriminatedUnion("type", [progressSchema, result]));

export type Progress = z.infer<typeof progressSchema>;
export type ImportResult = z.infer<typeof importResultSchema>;
export type Publication = z.infer<typeof publicationSchema>;
