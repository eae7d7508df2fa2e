import { z } from "zod";
import type { RuntimeSkill } from "@/lib/engine/runtime/types";
import { SearchIndex } from "@/lib/engine/search/search-index";
import { can } from "@/lib/platform/operation/actor";
import type { Context } from "@/lib/platform/operation/context";
import { faultsOfCard } from "../../agents/resolve-step";
import type { TestTarget } from "../test-target";
import { readCases } from "./saved-cases";

const MOST_NEIGHBOURS = 20;
const MOST_PROMPTS = 200;

export interface Owner {
  id: string;
  name: string;
  repositoryId: string;
}

export const coverageSchema = z.object({
  skills: z.number().describe("The neighbours whose prompts were run"),
  prompts: z.number(),
  notes: z.array(z.string()).describe("What was left out, and why"),
});

/** The step's other skills that the model may choose, of which the actor may read `readable`. */
export function neighboursOf({ actor }: Context, { skill, step, resolved }: TestTarget) {
  const repositories = new Map(resolved.cards.map(({ skill }) => [skill?.id, skill?.repository.id]));
  const all = step.skills
    .filter(({ id, modelInvocable, preload }) => id !== skill.id && modelInvocable && !preload)
    .map((each) => ({ ...each, repositoryId: repositories.get(each.id) ?? "" }));
  const readable = all.filter(({ repositoryId }) => can(actor, "read", "repository", repositoryId));
  return { all, readable };
}

export function closestTo<Skill extends RuntimeSkill>(tested: RuntimeSkill, skills: Skill[], limit: number): Skill[] {
  const index = new SearchIndex<Skill>();
  for (const skill of skills) index.set(skill, { name: skill.name, description: skill.description, body: "" });
  const hits = index.search(`${tested.name} ${tested.description}`, { limit });
  return [...new Set([...hits.map(({ id }) => id), ...skills])].slice(0, limit);
}

/** The saved should-fire prompts of the closest neighbours. */
export async function neighbourPrompts(context: Context, target: TestTarget, tested: RuntimeSkill) {
  const { all, readable } = neighboursOf(context, target);
  const { cards } = target.resolved;
  const repositoryId = { in: [...new Set(cards.flatMap(({ skill }) => skill?.repository.id ?? []))] };
  const groups = await context.db.triggerCase.groupBy({
    by: ["skillId"],
    where: { shouldTrigger: true, skill: { repositoryId } },
  });
  const havePrompts = new Set(groups.map(({ skillId }) => skillId));
  const candidates = readable.filter(({ id }) => havePrompts.has(id));
  const unreadable = all.filter(({ id }) => havePrompts.has(id)).length - candidates.length;
  const withheld = cards.filter(
    (card) => havePrompts.has(card.skill?.id ?? "") && faultsOfCard(card).length > 0,
  ).length;
  const closest = closestTo(tested, candidates, MOST_NEIGHBOURS);

  const saved: { query: string; owner: Owner; place: number }[] = [];
  for (const { id, name, repositoryId } of closest) {
    const cases = (await readCases(context.db, id)).filter(({ shouldTrigger }) => shouldTrigger);
    saved.push(...cases.map(({ query }, place) => ({ query, owner: { id, name, repositoryId }, place })));
  }
  // In turns, so that a neighbour with many prompts does not crowd out the others.
  const kept = new Set(saved.toSorted((a, b) => a.place - b.place).slice(0, MOST_PROMPTS));
  const prompts = saved.filter((each) => kept.has(each)).map(({ query, owner }) => ({ query, owner }));

  const notes = [
    candidates.length > closest.length &&
      `${candidates.length} neighbours have saved prompts. Those of the ${closest.length} closest were run.`,
    saved.length > prompts.length &&
      `Of these neighbours' ${saved.length} prompts, the oldest ${prompts.length} were run, shared evenly.`,
    unreadable > 0 &&
      `${context.actor.name} may not read ${unreadable} of the step's skills, so their prompts were left out, and this run passes no gate.`,
    withheld > 0 &&
      `The step withholds ${withheld} of its skills that have saved prompts, so those were left out, and this run passes no gate.`,
  ].filter((note) => note !== false);
  return {
    prompts,
    partial: unreadable + withheld > 0,
    coverage: { skills: closest.length, prompts: prompts.length, notes },
  };
}
