import { z } from "zod";
import { badRequest, notFound } from "@/lib/platform/errors";
import { permissionsOn, visibleTo } from "@/lib/platform/operation/actor";
import type { Context } from "@/lib/platform/operation/context";
import { operation, signedIn } from "@/lib/platform/operation/operation";
import { agentsUsingSkills } from "../agents/agent-uses";
import { flagSchema } from "../field-schemas";
import { splitToolName } from "../integrations/tool-name";
import { Catalog, type CatalogEntry, type CatalogPage } from "./catalog";
import { labelsAt, skillSummarySchema, tokenCost } from "./skill-summary";

export function readableRepositories({ db, actor, cached }: Context): Promise<Map<string, string>> {
  return cached(`readable-repositories:${actor.id}`, async () => {
    const repositories = await db.repository.findMany({ where: { id: visibleTo(actor) } });
    return new Map(repositories.map(({ id, name }) => [id, name]));
  });
}

export const listSkills = operation({
  route: { method: "GET", path: "/skills", summary: "List or search skills, best match first" },
  input: z.object({
    q: z.string().max(2000).optional(),
    repository: z.string().optional(),
    label: z.string().optional(),
    integration: z.string().optional().describe("Only skills that require a tool of this integration"),
    archived: flagSchema.optional().describe("Lists the archived skills instead of the others"),
    order: z.enum(["name", "updated"]).default("name").describe("Used when there is no `q`"),
    limit: z.preprocess((limit) => limit || undefined, z.coerce.number().int().min(1).max(1000).default(50)).optional(),
    cursor: z.string().optional(),
  }),
  output: z.object({
    items: z.array(skillSummarySchema.extend({ agentCount: z.number() })),
    nextCursor: z.string().nullable(),
    total: z.number(),
  }),
  permission: signedIn,
  async handler({
    context,
    input: { q, repository, label, integration, archived = false, order, limit = 50, cursor },
  }) {
    const catalog = context.platform.service(Catalog);
    const repositories = await readableRepositories(context);
    if (repository && ![...repositories.values()].includes(repository)) {
      throw notFound(`There is no repository "${repository}".`);
    }
    const accept = (entry: CatalogEntry) =>
      (repository ? repositories.get(entry.repositoryId) === repository : repositories.has(entry.repositoryId)) &&
      entry.archived === archived &&
      (!label || entry.labels.some(({ name }) => name === label)) &&
      (!integration || entry.requiredTools.some((tool) => splitToolName(tool).integration === integration));
    const acceptKey = JSON.stringify([[...repositories], repository, archived, label, integration]);
    // One more than a page, to know whether another follows.
    const { entries, total } = q?.trim()
      ? await catalog.unsafeSearchPage(context.revision, q, {
          accept,
          acceptKey,
          prefix: true,
          limit: limit + 1,
          cursor,
        })
      : pageOf((await catalog.unsafeList(context.revision, order)).filter(accept), limit + 1, cursor);
    if (!entries) throw badRequest("That cursor is not from this list. Start again from the first page.");
    const page = entries.slice(0, limit);
    const users = await agentsUsingSkills(context, page);
    return {
      items: page.map((entry) => ({
        ...entry,
        ...labelsAt(entry.version, entry.labels),
        repository: repositories.get(entry.repositoryId) ?? "",
        tokens: tokenCost(entry),
        agentCount: users.get(entry.id)?.length ?? 0,
        permissions: permissionsOn(context.actor, "repository", entry.repositoryId),
      })),
      nextCursor: entries.length > limit ? (page.at(-1)?.id ?? null) : null,
      total,
    };
  },
});

function pageOf(all: CatalogEntry[], limit: number, cursor?: string): CatalogPage {
  const start = cursor ? all.findIndex(({ id }) => id === cursor) + 1 : 0;
  return { entries: cursor && start === 0 ? undefined : all.slice(start, start + limit), total: all.length };
}
