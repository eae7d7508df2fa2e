import { z } from "zod";
import { permissionsOn } from "@/lib/platform/operation/actor";
import { operation } from "@/lib/platform/operation/operation";
import { agentsUsingSkills, agentUseSchema } from "../agents/agent-uses";
import { changedDrafts } from "../drafts/list-drafts";
import { onSkill, skillRefInput } from "./find-skill";
import { diagnosticSchema, labelsAt, skillFileSchema, skillSummarySchema, tokenCost } from "./skill-summary";
import { filesOf, knowledgeOf, readManifest, requiredToolsOf } from "./stored-version";

export const getSkill = operation({
  route: { method: "GET", path: "/skills/{ref}", summary: "Read one version of a skill" },
  input: skillRefInput,
  output: skillSummarySchema.extend({
    digest: z.string(),
    blockedReason: z.string().nullable(),
    /** Its draft, where that differs from the version that it began as. Only publishers see it. */
    draftId: z.string().nullable(),
    /** Where it was imported from, when that can be checked for updates. */
    sourceId: z.string().nullable(),
    body: z.string(),
    /** The whole frontmatter, unknown keys included. */
    fields: z.record(z.string(), z.unknown()),
    allowedTools: z.array(z.string()),
    knowledge: z.array(z.string()).describe("The knowledge sources that it declares"),
    modelInvocable: z.boolean(),
    files: z.array(z.string()),
    fileDetails: z.array(skillFileSchema),
    warnings: z.array(diagnosticSchema),
    usedBy: z.array(agentUseSchema),
  }),
  permission: onSkill("read"),
  async handler({ context, subject: { skill, version } }) {
    const { body, fields, allowedTools } = await readManifest(context.db, skill.name, version);
    const files = filesOf(version);
    const allLabels = skill.labels.map(({ name, number }) => ({ name, version: number }));
    return {
      ...version,
      ...labelsAt(version.number, allLabels),
      ...{ body, fields, allowedTools },
      id: skill.id,
      blocked: version.blockedReason !== null,
      archived: skill.archived,
      sourceId: skill.sourceId,
      draftId: (await changedDrafts(context, { skillId: skill.id }))[0]?.id ?? null,
      repository: skill.repository.name,
      name: skill.name,
      version: version.number,
      requiredTools: requiredToolsOf(version),
      knowledge: knowledgeOf(version),
      tokens: tokenCost({ ...version, name: skill.name }),
      updatedAt: skill.updatedAt.toISOString(),
      permissions: permissionsOn(context.actor, "repository", skill.repositoryId),
      files: files.map(({ path }) => path),
      fileDetails: files,
      warnings: JSON.parse(version.warnings),
      usedBy: (await agentsUsingSkills(context, [skill])).get(skill.id) ?? [],
    };
  },
});
