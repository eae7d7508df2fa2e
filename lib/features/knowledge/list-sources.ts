import { z } from "zod";
import { permissionsOn, visibleTo } from "@/lib/platform/operation/actor";
import { operation, signedIn } from "@/lib/platform/operation/operation";
import { permissionsSchema } from "../access/named-resources";
import { agentsUsing, agentUseSchema } from "../agents/agent-uses";
import { itemsOf, noInput } from "../field-schemas";
import { knowledgeTarget } from "./knowledge-target";

export const summarySchema = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string(),
  usedBy: z.array(agentUseSchema),
  permissions: permissionsSchema("knowledge"),
});

export const listSources = operation({
  route: { method: "GET", path: "/knowledge", summary: "List the knowledge sources that you may use" },
  input: noInput,
  output: itemsOf(summarySchema.extend({ documents: z.number() })),
  permission: signedIn,
  async handler({ context }) {
    const { db, actor } = context;
    const sources = await db.knowledgeSource.findMany({
      where: { id: visibleTo(actor) },
      include: { _count: { select: { documents: true } } },
      orderBy: { name: "asc" },
    });
    const users = await agentsUsing(
      context,
      sources.map(({ name }) => knowledgeTarget(name)),
    );
    return {
      items: sources.map((source) => ({
        ...source,
        documents: source._count.documents,
        usedBy: users.get(knowledgeTarget(source.name)) ?? [],
        permissions: permissionsOn(actor, "knowledge", source.id),
      })),
    };
  },
});
