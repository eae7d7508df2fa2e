import { z } from "zod";
import { can } from "@/lib/platform/operation/actor";
import type { Context } from "@/lib/platform/operation/context";
import { type Advert, competingWith, type Rival, type Rivals } from "./rivals";

const CLOSEST = 50;
/** Prompts are read for this many skills: the closest that have any. */
const MOST_OWNERS = 20;
const SHOWN = { competitors: 5, words: 8, prompts: 5 };

const namedSchema = z.object({ repository: z.string(), name: z.string() });

export const overlapSchema = z.object({
  competitors: z.array(
    z.object({ skill: namedSchema, words: z.array(z.string()).describe("Some that both descriptions have") }),
  ),
  takenPrompts: z
    .array(z.object({ skill: namedSchema, query: z.string() }))
    .describe("Saved should-fire prompts of other skills, for which this one would rank first"),
  totals: z.object({ competitors: z.number(), takenPrompts: z.number() }).describe("The lists hold only the first few"),
});

export const NO_OVERLAP = { competitors: [], takenPrompts: [], totals: { competitors: 0, takenPrompts: 0 } };

/** Skills that the actor may not read play no part, so nothing here tells of them. */
export async function findOverlap(context: Context, rivals: Rivals, advert: Advert & { id?: string }) {
  const { db, actor } = context;
  const accept = ({ id, repositoryId }: Rival) => id !== advert.id && can(actor, "read", "repository", repositoryId);
  const closest = rivals.closestTo(advert, accept, CLOSEST);
  const competing = competingWith(advert, closest);

  const tested = await context.cached("skills-with-prompts", async () => {
    const groups = await db.triggerCase.groupBy({ by: ["skillId"], where: { shouldTrigger: true } });
    return new Set(groups.map(({ skillId }) => skillId));
  });
  // A skill with a poor description loses its prompts to one that it has no word in common with.
  const owners = [...new Set([...closest.map(({ id }) => id).filter((id) => tested.has(id)), ...tested])]
    .flatMap((id) => rivals.get(id) ?? [])
    .filter(accept)
    .slice(0, MOST_OWNERS);
  const prompts = await db.triggerCase.findMany({
    where: { skillId: { in: owners.map(({ id }) => id) }, shouldTrigger: true },
    select: { query: true, skill: { select: { name: true, repositoryId: true } } },
    orderBy: { createdAt: "asc" },
  });
  const taken = rivals.takenBy(advert, accept, prompts);

  const repositories = await context.cachedForParts("repository-names", async () => {
    const rows = await db.repository.findMany({ select: { id: true, name: true } });
    return new Map(rows.map(({ id, name }) => [id, name]));
  });
  const named = ({ name, repositoryId }: Pick<Rival, "name" | "repositoryId">) => ({
    repository: repositories.get(repositoryId) ?? "",
    name,
  });
  return {
    competitors: competing
      .slice(0, SHOWN.competitors)
      .map(({ rival, shared }) => ({ skill: named(rival), words: shared.slice(0, SHOWN.words) })),
    takenPrompts: taken.slice(0, SHOWN.prompts).map(({ skill, query }) => ({ skill: named(skill), query })),
    totals: { competitors: competing.length, takenPrompts: taken.length },
  };
}
