import type { Reader } from "@/lib/platform/db/database";
import { inBatches } from "@/lib/platform/db/in-batches";
import type { Fact } from "./definition-facts";
import { unsafeLoadSources } from "./load-references";
import { repositoryIn, wholeOf } from "./whole-repository";

const PAGE = 400;

export const configName = ({ integration, name }: NonNullable<Fact["config"]>) => `${integration.name}/${name}`;

/** The skills, models, configs and sources that facts name and that still exist, each with the ID whose grants guard it. */
export async function unsafeLoadNamedParts(db: Reader, facts: Fact[]) {
  const skills = new Map<string, { title: string; guard: string }>();
  const skillIds = [...new Set(facts.flatMap(({ skillId }) => skillId ?? []))];
  for (const ids of inBatches(skillIds, PAGE)) {
    const page = await db.skill.findMany({
      where: { id: { in: ids } },
      select: { id: true, name: true, repository: { select: { id: true, name: true } } },
    });
    for (const { id, name, repository } of page) {
      skills.set(id, { title: `${repository.name}/${name}`, guard: repository.id });
    }
  }
  const attachedWhole = { id: { in: skillIds.flatMap((id) => repositoryIn(id) ?? []) } };
  for (const { id, name } of await db.repository.findMany({ where: attachedWhole })) {
    skills.set(wholeOf(id), { title: wholeOf(name), guard: id });
  }
  const models = await db.model.findMany({
    where: { name: { in: facts.flatMap(({ model }) => model ?? []) } },
    select: { id: true, name: true },
  });
  const wanted = new Map(facts.flatMap(({ config }) => (config ? [[configName(config), config]] : [])));
  const configs = await db.integrationConfig.findMany({
    where: {
      integration: { name: { in: [...new Set([...wanted.values()].map(({ integration }) => integration.name))] } },
    },
    select: { id: true, name: true, integration: { select: { name: true } } },
  });
  const sources = await unsafeLoadSources(
    db,
    facts.flatMap(({ source }) => source ?? []),
  );
  const sourceIds = new Map(sources.map(({ id, name }) => [name, id]));
  const modelIds = new Map(models.map(({ id, name }) => [name, id]));
  const configIds = new Map(configs.map((config) => [configName(config), config.id]));
  return {
    titleOf: (skillId: string) => skills.get(skillId)?.title,
    guardsOf: ({ skillId, model, config, source }: Fact) => ({
      skill: skills.get(skillId ?? "")?.guard,
      value: config ? configIds.get(configName(config)) : source ? sourceIds.get(source) : modelIds.get(model ?? ""),
    }),
  };
}
