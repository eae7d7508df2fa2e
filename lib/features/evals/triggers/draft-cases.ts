import { z } from "zod";
import { describeError } from "@/lib/engine/describe-error";
import { proposeCases } from "@/lib/engine/evals/triggers/propose";
import { triggerCaseSchema } from "@/lib/engine/evals/triggers/trigger-cases";
import { conflict } from "@/lib/platform/errors";
import { operation } from "@/lib/platform/operation/operation";
import { onTestTarget, testTargetInput } from "../test-target";
import { closestTo, neighboursOf } from "./neighbours";
import { readCases } from "./saved-cases";
import { demandLanguageModel, testedSkill } from "./tested-skill";

const NEIGHBOURS_SHOWN = 8;

export const draftCases = operation({
  route: {
    method: "POST",
    path: "/agents/{name}/trigger-case-drafts",
    summary: "Have a step's model propose trigger cases for a skill. Nothing is saved",
  },
  input: testTargetInput.extend({ count: z.number().int().min(1).max(25).default(8).describe("Of each verdict") }),
  output: z.object({ model: z.string(), cases: z.array(triggerCaseSchema) }),
  permission: onTestTarget,
  async handler({ context, input: { count }, subject: target, signal = new AbortController().signal }) {
    const skill = testedSkill(target);
    demandLanguageModel(target, "draft cases");
    const neighbours = closestTo(skill, neighboursOf(context, target).readable, NEIGHBOURS_SHOWN);
    const existing = (await readCases(context.db, skill.id)).map(({ query }) => query);
    const cases = await proposeCases(target.step, { skill, neighbours, existing, count }, signal).catch((error) => {
      throw conflict(`No cases were drafted. ${describeError(error)}`);
    });
    return { model: target.step.modelName, cases };
  },
});
