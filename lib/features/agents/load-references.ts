import { setImmediate as nextTurn } from "node:timers/promises";
import type { Reader } from "@/lib/platform/db/database";
import { inBatches } from "@/lib/platform/db/in-batches";
import type { ConfigRow, ModelRow, RepositoryRow, VersionRow } from "@/lib/platform/db/rows";
import type { Integration } from "../integrations/connection";
import { splitToolName } from "../integrations/tool-name";
import { parseSkillRef, versionNumberAt } from "../skills/skill-ref";
import { requiredToolsOf, type StoredVersion } from "../skills/stored-version";
import { type AgentDefinition, bindingsOf, sourceNamesOf } from "./agent-definition";
import { memberRef, repositoryIn } from "./whole-repository";

export interface ReferencedSkill {
  id: string;
  name: string;
  repository: RepositoryRow;
  labels: { name: string; number: number }[];
}

/** The rows that a definition names, whoever may use them. */
export interface References {
  models: Map<string, ModelRow>;
  integrations: Map<string, Integration & { configs: ConfigRow[] }>;
  sources: Map<string, { id: string; name: string }>;
  /** Those that are attached whole, by ID, each with its skills that are not archived. */
  repositories: Map<string, { id: string; name: string; skillIds: string[] }>;
  skills: Map<string, ReferencedSkill>;
  /** By an attachment's `ref`. */
  versions: Map<string, StoredVersion>;
}

const PAGE = 400;

/** A skill's draft, which only its trial agent can refer to. */
export interface TrialSkill {
  ref: string;
  skill: ReferencedSkill;
  version: StoredVersion;
}

export async function unsafeLoadReferences(
  db: Reader,
  { steps }: AgentDefinition,
  trial?: TrialSkill,
): Promise<References> {
  const written = steps.flatMap((step) => step.skills.map(({ ref }) => ref));
  const repositories: References["repositories"] = new Map();
  for (const id of new Set(written.flatMap((ref) => repositoryIn(ref) ?? []))) {
    const members = { where: { archived: false }, select: { id: true }, orderBy: { name: "asc" } } as const;
    const found = await db.repository.findUnique({ where: { id }, select: { name: true, skills: members } });
    if (found) repositories.set(id, { id, name: found.name, skillIds: found.skills.map((skill) => skill.id) });
  }
  const withMembers = (ref: string) =>
    repositories.get(repositoryIn(ref) ?? "")?.skillIds.map((id) => memberRef(ref, id)) ?? ref;
  const refs = [...new Set(written.flatMap(withMembers))];
  const skills: References["skills"] = new Map();
  const versions: References["versions"] = new Map();
  for (let start = 0; start < refs.length; start += PAGE) {
    const page = refs.slice(start, start + PAGE).map((ref) => ({ ref, ...parseSkillRef(ref) }));
    const where = { id: { in: page.map(({ skill }) => skill) } };
    for (const skill of await db.skill.findMany({ where, include: { repository: true, labels: true } })) {
      skills.set(skill.id, skill);
    }
    const wanted = page.map(({ ref, skill, at }) => {
      return { ref, skillId: skill, number: versionNumberAt(at, skills.get(skill)?.labels ?? []) ?? 0 };
    });
    const rows = new Map<string, VersionRow>();
    for (const number of new Set(wanted.map(({ number }) => number))) {
      const skillId = { in: wanted.flatMap((each) => (each.number === number ? each.skillId : [])) };
      for (const row of await db.skillVersion.findMany({ where: { number, skillId } }))
        rows.set(`${row.skillId}@${number}`, row);
    }
    for (const { ref, skillId, number } of wanted) {
      const version = rows.get(`${skillId}@${number}`);
      if (version) versions.set(ref, version);
    }
    // Resolving thousands of attachments must not hold up other requests.
    if (start > 0) await nextTurn();
  }
  if (trial) {
    skills.set(trial.ref, trial.skill);
    versions.set(trial.ref, trial.version);
  }

  const tools = [
    ...steps.flatMap(bindingsOf).map(([tool]) => tool),
    ...[...versions.values()].flatMap(requiredToolsOf),
  ];
  const integrations = await db.integration.findMany({
    where: { name: { in: [...new Set(tools.map((tool) => splitToolName(tool).integration))] } },
    omit: { document: true },
    include: { configs: true },
  });
  const models = await db.model.findMany({ where: { name: { in: steps.map(({ model }) => model) } } });
  const sources = await unsafeLoadSources(db, steps.flatMap(sourceNamesOf));
  const byName = <Row extends { name: string }>(rows: Row[]) => new Map(rows.map((row) => [row.name, row]));
  return {
    repositories,
    skills,
    versions,
    models: byName(models),
    integrations: byName(integrations),
    sources: byName(sources),
  };
}

export async function unsafeLoadSources(db: Reader, names: string[]) {
  const sources = [];
  for (const page of inBatches([...new Set(names)], PAGE)) {
    const where = { name: { in: page } };
    sources.push(...(await db.knowledgeSource.findMany({ where, select: { id: true, name: true } })));
  }
  return sources;
}
