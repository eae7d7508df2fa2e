import { z } from "zod";
import { WORKSPACE } from "@/lib/platform/operation/audit";
import { change } from "@/lib/platform/operation/change";
import { operation, workspaceAdmin } from "@/lib/platform/operation/operation";
import { DONE, done, noInput } from "../field-schemas";
import { dueForPruning } from "../runs/prune-run";
import { TracePruner } from "../runs/trace-pruner";
import { traceDaysSchema } from "./trace-days";

const settingsSchema = z.object({
  traceDays: traceDaysSchema.nullable().describe("How long a run keeps its trace detail. Null is for ever"),
});

export const getRetention = operation({
  route: { method: "GET", path: "/settings/retention", summary: "Read how long trace detail is kept" },
  input: noInput,
  output: settingsSchema,
  permission: workspaceAdmin,
  handler: ({ context: { db } }) => db.workspace.findUniqueOrThrow({ where: { id: 1 }, select: { traceDays: true } }),
});

export const previewRetention = operation({
  route: {
    method: "GET",
    path: "/settings/retention/impact",
    summary: "Count the runs that would lose their trace detail now",
  },
  input: z.object({ traceDays: z.coerce.number<number>().pipe(traceDaysSchema) }),
  output: z.object({ runs: z.number() }),
  permission: workspaceAdmin,
  async handler({ context: { db }, input: { traceDays } }) {
    return { runs: await db.run.count({ where: { ...dueForPruning(traceDays), copied: false } }) };
  },
});

export const setRetention = operation({
  route: { method: "PUT", path: "/settings/retention", summary: "Set how long trace detail is kept" },
  input: settingsSchema,
  output: done,
  permission: workspaceAdmin,
  async handler({ context, input: { traceDays: after } }) {
    await change(context, async ({ tx, audit }) => {
      const { traceDays: before } = await tx.workspace.findUniqueOrThrow({ where: { id: 1 } });
      if (before === after) return;
      await tx.workspace.updateMany({ data: { traceDays: after } });
      audit({ action: "workspace.retention_changed", subject: WORKSPACE, changes: { traceDays: { before, after } } });
    });
    void context.platform.service(TracePruner).prune();
    return DONE;
  },
});
