import { z } from "zod";
import { TRIGGER_LIMITS, type TriggerCase, triggerCaseSchema } from "@/lib/engine/evals/triggers/trigger-cases";
import { forcedName } from "@/lib/engine/runtime/open-step";
import type { Reader } from "@/lib/platform/db/database";
import { badRequest } from "@/lib/platform/errors";

export const originSchema = z.enum(["written", "imported", "drafted", "playground"]);

export const casesSchema = z
  .array(triggerCaseSchema)
  .min(1, "Give at least one case")
  .max(TRIGGER_LIMITS.cases, `Give at most ${TRIGGER_LIMITS.cases} cases`);

/** Oldest first. */
export function readCases(db: Pick<Reader, "triggerCase">, skillId: string) {
  return db.triggerCase.findMany({ where: { skillId }, orderBy: [{ createdAt: "asc" }, { id: "asc" }] });
}

/** Each prompt once. Refuses those that could prove nothing. */
export function distinctCases(skillName: string, cases: TriggerCase[]): TriggerCase[] {
  const byQuery = new Map<string, TriggerCase>();
  for (const [index, each] of cases.entries()) {
    if (forcedName(each.query) === skillName) {
      throw badRequest(
        `Case ${index + 1} begins with /${skillName}, which forces the skill, so it would test nothing.`,
      );
    }
    if (byQuery.get(each.query)?.shouldTrigger === !each.shouldTrigger) {
      throw badRequest(`Case ${index + 1} repeats an earlier prompt with the opposite verdict.`);
    }
    byQuery.set(each.query, each);
  }
  return [...byQuery.values()];
}

/** Flipping or deleting a case can open a gate, so the log says which it was. */
export const forAudit = (cases: TriggerCase[]) => cases.map(({ query }) => query.slice(0, 200).toWellFormed());
