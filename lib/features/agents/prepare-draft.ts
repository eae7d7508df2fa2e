import { badRequest } from "@/lib/platform/errors";
import { can, demand } from "@/lib/platform/operation/actor";
import type { Context } from "@/lib/platform/operation/context";
import { splitToolName } from "../integrations/tool-name";
import { findSkill } from "../skills/find-skill";
import { formatSkillRef, parseSkillRef } from "../skills/skill-ref";
import {
  type AgentDefinition,
  type Attachment,
  bindingsOf,
  type Step,
  sourceNamesOf,
  sourcesOf,
} from "./agent-definition";
import { unsafeLoadReferences, unsafeLoadSources } from "./load-references";
import { repositoryIn, wholeOf } from "./whole-repository";

const PAGE = 400;

/**
 * Names skills by ID, and demands the actor's use grant on all that the draft involves. A model, config or source that
 * does not exist yet is no reason to lose the draft: it shows as a problem.
 */
export async function prepareDraft(context: Context, written: AgentDefinition): Promise<AgentDefinition> {
  const ids = await findUsableSkills(
    context,
    written.steps.flatMap(({ skills }) => skills.map(({ ref }) => parseSkillRef(ref).skill)),
  );
  for (const attachment of written.steps.flatMap(({ skills }) => skills)) checkWhole(attachment);
  // One that was left out and has since been deleted is no reason to refuse the draft.
  const excepted = written.steps.flatMap(({ skills }) => skills.flatMap(({ except = [] }) => except));
  const exceptedIds = await findUsableSkills(
    context,
    excepted.filter((name) => !name.startsWith("skl_")),
  );
  const references = await unsafeLoadReferences(context.db, { ...written, steps: written.steps.map(withoutSkillRefs) });
  for (const step of written.steps) {
    const model = references.models.get(step.model);
    if (model) demand(context.actor, "use", "model", model.name, model);
    for (const [tool, name] of bindingsOf(step)) {
      const { integration } = splitToolName(tool);
      const config = references.integrations.get(integration)?.configs.find((config) => config.name === name);
      if (config) demand(context.actor, "use", "config", `${integration}/${name}`, config);
    }
  }
  await demandSources(context, written.steps.flatMap(sourceNamesOf));
  const byId = (attachment: Attachment) => {
    const { skill, at } = parseSkillRef(attachment.ref);
    // So that adding a source and removing it again leaves the draft as it was.
    const knowledge = sourcesOf(attachment).length > 0 ? attachment.knowledge : undefined;
    const except = attachment.except?.length
      ? attachment.except.map((name) => exceptedIds.get(name) ?? name)
      : undefined;
    return { ...attachment, ref: formatSkillRef({ skill: ids.get(skill) ?? skill, at }), knowledge, except };
  };
  return { ...written, steps: written.steps.map((step) => ({ ...step, skills: step.skills.map(byId) })) };
}

function checkWhole({ ref, preload, except }: Attachment): void {
  if (repositoryIn(ref) === undefined) {
    if (except?.length) throw badRequest(`\`except\` is for a whole repository, and "${ref}" is one skill.`);
  } else if (preload || typeof parseSkillRef(ref).at === "number") {
    throw badRequest(
      `"${ref}" can follow a label, but cannot be pinned or preloaded. Attach a skill on its own for that.`,
    );
  }
}

export async function demandSources({ db, actor }: Context, names: (string | null)[]): Promise<void> {
  const sources = await unsafeLoadSources(
    db,
    names.filter((name) => name !== null),
  );
  for (const source of sources) demand(actor, "use", "knowledge", source.name, source);
}

/** Keeps the tools that the attachments bind, without the cost of loading their versions. */
function withoutSkillRefs(step: Step): Step {
  return { ...step, skills: [], tools: Object.fromEntries(bindingsOf(step)) };
}

/** From each written name to its ID. Most are found in bulk; the rest one by one, for the reason why not. */
async function findUsableSkills(context: Context, names: string[]): Promise<Map<string, string>> {
  const ids = new Map<string, string>();
  for (let start = 0; start < names.length; start += PAGE) {
    const page = names.slice(start, start + PAGE);
    const skills = await context.db.skill.findMany({
      where: { OR: [{ id: { in: page } }, { name: { in: page.map((name) => name.slice(name.indexOf("/") + 1)) } }] },
      select: { id: true, name: true, repository: true },
    });
    for (const { id, name, repository } of skills) {
      if (can(context.actor, "use", "repository", repository.id)) ids.set(id, id).set(`${repository.name}/${name}`, id);
    }
  }
  for (const name of names.filter((name) => !ids.has(name))) {
    const repository = repositoryIn(name);
    ids.set(
      name,
      repository ? wholeOf(await findRepositoryId(context, repository)) : (await findSkill(context, "use", name)).id,
    );
  }
  return ids;
}

async function findRepositoryId({ db, actor }: Context, written: string): Promise<string> {
  // An ID comes first, so that a repository named after another's ID cannot take its place.
  const row =
    (await db.repository.findUnique({ where: { id: written } })) ??
    (await db.repository.findUnique({ where: { name: written } }));
  return demand(actor, "use", "repository", written, row).id;
}
