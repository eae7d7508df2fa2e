import { z } from "zod";

const hunkSchema = z.object({
  oldStart: z.number().int(),
  newStart: z.number().int(),
  lines: z.array(z.string()).describe('Each starts with " ", "+" or "-".'),
});

const fileDiffSchema = z.object({
  path: z.string(),
  change: z.enum(["added", "removed", "changed"]),
  executable: z.boolean().optional().describe("The new mode, when it changed or an executable file is added."),
  sizeBefore: z.number().int().nullable(),
  sizeAfter: z.number().int().nullable(),
  added: z.number().int(),
  removed: z.number().int(),
  hunks: z.array(hunkSchema).nullable(),
  note: z.string().optional().describe("Why there are no hunks, or what they leave out."),
});

export const skillDiffSchema = z.object({
  files: z.array(fileDiffSchema),
  callouts: z.object({
    scriptsAdded: z.array(z.string()),
    scriptsChanged: z.array(z.string()),
    toolsAdded: z.array(z.string()),
    toolsRemoved: z.array(z.string()),
    sourcesAdded: z.array(z.string()),
    sourcesRemoved: z.array(z.string()),
    hostsAdded: z.array(z.string()),
    descriptionChanged: z.boolean(),
  }),
});

export type SkillDiff = z.infer<typeof skillDiffSchema>;
export type FileDiff = z.infer<typeof fileDiffSchema>;
