import { z } from "zod";
import { permissionsOn } from "@/lib/platform/operation/actor";
import { operation } from "@/lib/platform/operation/operation";
import { agentsUsing } from "../agents/agent-uses";
import { onSource, sourceInput } from "./find-source";
import { knowledgeTarget } from "./knowledge-target";
import { summarySchema } from "./list-sources";
import { warningsOf } from "./stored-document";

const documentSchema = z.object({
  name: z.string(),
  size: z.number(),
  author: z.string(),
  uploadedAt: z.iso.datetime(),
  passageCount: z.number(),
  warnings: z.array(z.string()),
});

export const getSource = operation({
  route: { method: "GET", path: "/knowledge/{name}", summary: "A knowledge source and its documents" },
  input: sourceInput,
  output: summarySchema.extend({ documents: z.array(documentSchema) }),
  permission: onSource("use"),
  async handler({ context, subject: source }) {
    const rows = await context.db.knowledgeDocument.findMany({
      where: { sourceId: source.id },
      omit: { bytes: true, passages: true },
    });
    const target = knowledgeTarget(source.name);
    return {
      ...source,
      documents: rows
        .sort((a, b) => a.name.localeCompare(b.name))
        .map((row) => ({ ...row, uploadedAt: row.createdAt.toISOString(), warnings: warningsOf(row) })),
      usedBy: (await agentsUsing(context, [target])).get(target) ?? [],
      permissions: permissionsOn(context.actor, "knowledge", source.id),
    };
  },
});
