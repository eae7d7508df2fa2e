import { z } from "zod";
import { TRIGGER_LIMITS, triggerCaseSchema } from "@/lib/engine/evals/triggers/trigger-cases";
import { hashText } from "@/lib/engine/runtime/hash-text";
import { insertRows } from "@/lib/platform/db/insert-rows";
import { conflict } from "@/lib/platform/errors";
import { newId } from "@/lib/platform/ids";
import { change } from "@/lib/platform/operation/change";
import type { Context } from "@/lib/platform/operation/context";
import { operation } from "@/lib/platform/operation/operation";
import { onSkill, skillRefInput } from "../../skills/find-skill";
import { casesSchema, distinctCases, forAudit, originSchema, readCases } from "./saved-cases";

export const addCases = operation({
  route: { method: "POST", path: "/skills/{ref}/trigger-cases", summary: "Save trigger cases for a skill" },
  input: skillRefInput.extend({
    cases: casesSchema,
    origin: originSchema.default("written"),
    flip: z.boolean().default(false).describe("Change the verdict of prompts that are saved with the opposite one"),
  }),
  output: z.object({
    added: z.number(),
    duplicates: z.number().describe("Already saved with this verdict, or given twice"),
    flipped: z.number(),
    conflicts: z
      .array(triggerCaseSchema)
      .describe("As given. They are saved with the opposite verdict, which stays unless `flip` is set"),
  }),
  permission: {
    name: "repository.use, or repository.publish to flip a verdict",
    check: (context: Context, input: { ref: string; flip: boolean }) =>
      onSkill(input.flip ? "publish" : "use").check(context, input),
  },
  async handler({ context, input: { cases, origin, flip }, subject: { skill } }) {
    const given = distinctCases(skill.name, cases);
    const subject = { id: skill.id, name: skill.ref };
    return change(context, async ({ tx, audit }) => {
      const saved = await readCases(tx, skill.id);
      const verdicts = new Map(saved.map(({ query, shouldTrigger }) => [query, shouldTrigger]));
      const fresh = given.filter(({ query }) => !verdicts.has(query));
      const opposed = given.filter(({ query, shouldTrigger }) => verdicts.get(query) === !shouldTrigger);
      if (saved.length + fresh.length > TRIGGER_LIMITS.cases) {
        throw conflict(
          `A skill can have ${TRIGGER_LIMITS.cases} trigger cases. ${skill.ref} has ${saved.length}, so ${fresh.length} more do not fit.`,
        );
      }

      // A millisecond each, so that they keep their order.
      const first = Math.max(Date.now(), Number(saved.at(-1)?.createdAt ?? 0) + 1);
      const shared = { skillId: skill.id, origin, author: context.actor.name };
      const rows = fresh.map((each, index) => ({
        ...{ id: newId("cas"), ...shared, ...each },
        ...{ queryHash: hashText(each.query), createdAt: new Date(first + index) },
      }));
      await insertRows(tx, "TriggerCase", rows);
      if (fresh.length > 0)
        audit({ action: "skill.trigger_cases_added", subject, detail: { count: fresh.length, origin } });

      const flipped = flip ? opposed : [];
      for (const { query, shouldTrigger } of flipped) {
        await tx.triggerCase.updateMany({
          where: { skillId: skill.id, queryHash: hashText(query) },
          data: { shouldTrigger },
        });
      }
      if (flipped.length > 0)
        audit({ action: "skill.trigger_cases_flipped", subject, detail: { prompts: forAudit(flipped) } });
      const duplicates = cases.length - fresh.length - opposed.length;
      return { added: fresh.length, duplicates, flipped: flipped.length, conflicts: flip ? [] : opposed };
    });
  },
});
