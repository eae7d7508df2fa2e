import { z } from "zod";
import type { Reader } from "@/lib/platform/db/database";
import { PERMISSION_TABLE, type ResourceKind } from "@/lib/platform/operation/permission-table";

export const thingSchema = z.object({
  kind: z.enum(Object.keys(PERMISSION_TABLE) as ResourceKind[]),
  id: z.string(),
  name: z.string(),
});

type Thing = z.infer<typeof thingSchema>;

/** Of every kind that can be owned and granted. Trial agents are nobody's business but their maker's. */
export async function findThings(
  db: Reader,
  where: { creatorId: string } | { id: { in: string[] } },
): Promise<Thing[]> {
  const query = { where, select: { id: true, name: true }, orderBy: { name: "asc" } } as const;
  const of = (kind: ResourceKind, rows: Omit<Thing, "kind">[]) => rows.map(({ id, name }) => ({ kind, id, name }));
  const configs = await db.integrationConfig.findMany({
    ...query,
    select: { ...query.select, integration: { select: { name: true } } },
  });
  return [
    ...of("repository", await db.repository.findMany(query)),
    ...of("agent", await db.agent.findMany({ ...query, where: { ...where, trialOfId: null } })),
    ...of("model", await db.model.findMany(query)),
    ...of("knowledge", await db.knowledgeSource.findMany(query)),
    ...of("integration", await db.integration.findMany(query)),
    ...of(
      "config",
      configs.map(({ id, name, integration }) => ({ id, name: `${integration.name}/${name}` })),
    ),
  ];
}
