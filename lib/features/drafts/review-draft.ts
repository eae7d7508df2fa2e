import { z } from "zod";
import { diffSkills } from "@/lib/engine/skill-diff/diff-skills";
import { skillDiffSchema } from "@/lib/engine/skill-diff/skill-diff-schema";
import { lintSkill } from "@/lib/engine/skill-editing/lint-skill";
import { operation } from "@/lib/platform/operation/operation";
import { impactOf, impactSchema } from "../skills/impact";
import { planVersions } from "../skills/publish-skills";
import { viewFile } from "../skills/read-file";
import { clashInSteps } from "../skills/rename-skill";
import { LATEST, labelSchema } from "../skills/skill-ref";
import { diagnosticSchema } from "../skills/skill-summary";
import { snapshotOfVersion } from "../skills/stored-version";
import { latestVersionOf, readDraft } from "./draft-content";
import { draftInput, onDraft } from "./find-draft";

export const reviewDraft = operation({
  route: { method: "GET", path: "/drafts/{id}/review", summary: "What publishing the draft would change" },
  input: draftInput.extend({ label: labelSchema.optional().describe("A label to put on the new version") }),
  output: z.object({
    /** Publishing takes these two back, and refuses if either has changed. */
    digest: z.string(),
    latestVersion: z.number().nullable(),
    /** The number that it would get. */
    version: z.number(),
    /** True when the latest version is not the one that the draft began as, so the diff also undoes that. */
    behind: z.boolean(),
    /** The skill's new name, when the draft changes it. */
    renamesTo: z.string().nullable(),
    /** Why it cannot be published. */
    refusal: z.string().nullable(),
    warnings: z.array(diagnosticSchema.extend({ code: z.string() })),
    diff: skillDiffSchema,
    impact: impactSchema,
  }),
  permission: onDraft,
  async handler({ context, input: { label }, subject: draft }) {
    const { db } = context;
    const content = snapshotOfVersion(db, draft);
    const latest = await latestVersionOf(db, draft.skillId);
    const read = await readDraft(db, draft);
    const manifest = "error" in read ? null : read.manifest;
    const name = draft.skill?.name ?? draft.name;
    const [plan] =
      "error" in read
        ? []
        : await planVersions(db, draft.repositoryId, [{ ...read, manifest: { ...read.manifest, name } }]);
    const taken =
      manifest &&
      manifest.name !== draft.skill?.name &&
      (await db.skill.count({ where: { repositoryId: draft.repositoryId, name: manifest.name } }));
    const renamesTo = manifest && draft.skill && manifest.name !== name ? manifest.name : null;
    const refusals = [
      "error" in read && read.error,
      taken && `${draft.repository.name} already has a skill named "${manifest.name}".`,
      draft.skill && renamesTo && (await clashInSteps(context, draft.skill, renamesTo)),
      plan?.refusal,
      plan?.unchanged && `The draft is the same as version ${plan.version}.`,
    ];

    const files = [];
    for (const { path, size } of content.files) {
      const view = await viewFile(size, () => content.readFile(path));
      files.push({ path, size, text: view.kind === "text" ? view.text : undefined });
    }
    const version = plan?.version ?? (latest?.number ?? 0) + 1;
    const { requiredTools = [], knowledge = [] } = manifest ?? {};
    const proposal = { labels: [LATEST, label ?? LATEST], version, requiredTools, knowledge };
    return {
      digest: draft.digest,
      latestVersion: latest?.number ?? null,
      version,
      behind: latest !== null && latest.number !== draft.baseVersion,
      renamesTo,
      refusal: refusals.find((refusal) => typeof refusal === "string") ?? null,
      warnings: lintSkill({ files }).filter(({ severity }) => severity === "warning"),
      diff: await diffSkills(latest && snapshotOfVersion(db, latest), content),
      impact: await impactOf(context, draft.skillId ?? "", proposal),
    };
  },
});
