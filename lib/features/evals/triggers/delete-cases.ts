import { z } from "zod";
import { TRIGGER_LIMITS } from "@/lib/engine/evals/triggers/trigger-cases";
import { change } from "@/lib/platform/operation/change";
import { operation } from "@/lib/platform/operation/operation";
import { handleSchema } from "../../field-schemas";
import { onSkill, skillRefInput } from "../../skills/find-skill";
import { forAudit } from "./saved-cases";

export const deleteCases = operation({
  route: { method: "POST", path: "/skills/{ref}/trigger-cases/delete", summary: "Delete trigger cases of a skill" },
  input: skillRefInput.extend({ ids: z.array(handleSchema).min(1).max(TRIGGER_LIMITS.cases) }),
  output: z.object({ deleted: z.number() }),
  permission: onSkill("publish"),
  handler: ({ context, input: { ids }, subject: { skill } }) =>
    change(context, async ({ tx, audit }) => {
      const where = { skillId: skill.id, id: { in: ids } };
      const prompts = forAudit(await tx.triggerCase.findMany({ where }));
      const { count } = await tx.triggerCase.deleteMany({ where });
      if (count > 0)
        audit({
          action: "skill.trigger_cases_deleted",
          subject: { id: skill.id, name: skill.ref },
          detail: { prompts },
        });
      return { deleted: count };
    }),
});
