import { z } from "zod";
import { operation } from "@/lib/platform/operation/operation";
import { itemsOf } from "../../field-schemas";
import { onSkill, skillRefInput } from "../../skills/find-skill";
import { originSchema, readCases } from "./saved-cases";

export const listCases = operation({
  route: { method: "GET", path: "/skills/{ref}/trigger-cases", summary: "A skill's trigger cases, oldest first" },
  input: skillRefInput,
  output: itemsOf(
    z.object({
      id: z.string(),
      query: z.string(),
      shouldTrigger: z.boolean(),
      origin: originSchema,
      author: z.string(),
      at: z.string(),
    }),
  ),
  permission: onSkill("read"),
  async handler({ context: { db }, subject: { skill } }) {
    const rows = await readCases(db, skill.id);
    return {
      items: rows.map((row) => ({ ...row, origin: originSchema.parse(row.origin), at: row.createdAt.toISOString() })),
    };
  },
});
