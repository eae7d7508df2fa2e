import { z } from "zod";
import { attemptCase } from "@/lib/engine/evals/behaviour/attempt-case";
import type { Attempt } from "@/lib/engine/evals/behaviour/attempt-schema";
import { EVALS_PATH } from "@/lib/engine/evals/behaviour/evals-path";
import type { Grader } from "@/lib/engine/evals/behaviour/grade";
import type { RuntimeStep } from "@/lib/engine/runtime/types";
import type { ModelRow } from "@/lib/platform/db/rows";
import { badRequest, conflict } from "@/lib/platform/errors";
import type { Context } from "@/lib/platform/operation/context";
import { operation } from "@/lib/platform/operation/operation";
import type { Platform } from "@/lib/platform/platform";
import { on } from "../../access/named-resources";
import type { ResolvedStep } from "../../agents/resolve-step";
import { handleSchema } from "../../field-schemas";
import { connectModel, lacksKey } from "../../models/connect-model";
import { profileOf } from "../../models/model-profile";
import { snapshotOfVersion } from "../../skills/stored-version";
import { TestJobs } from "../test-jobs";
import { onTestTarget, testTargetInput } from "../test-target";
import type { BehaviourOptions, StoredAttempt } from "./behaviour-schema";
import { prepareArms } from "./prepare-arms";
import { type ReadCase, readCases } from "./read-cases";

const inputSchema = testTargetInput.extend({
  grader: handleSchema.optional().describe("The model that grades assertions. By default the step's"),
  compare: z.boolean().default(true).describe("Also run the attached version, if it differs, and no skill"),
});

export const runBehaviourTests = operation({
  route: { method: "POST", path: "/agents/{name}/behaviour-tests", summary: "Start a skill's behaviour tests" },
  input: inputSchema,
  output: z.object({ id: z.string() }),
  permission: {
    name: `${onTestTarget.name}, and model.use for a grader`,
    check: async (context: Context, input: z.infer<typeof inputSchema>) => ({
      target: await onTestTarget.check(context, input),
      graderModel: input.grader ? await on("model", "use").check(context, { name: input.grader }) : undefined,
    }),
  },
  async handler({ context, input, subject: { target, graderModel } }) {
    const { platform } = context;
    const { skill, version, resolved, limits } = target;
    const { hash, cases, problems } = await readCases(snapshotOfVersion(platform.database.read, version));
    if (hash === null) throw conflict(`Version ${version.number} of ${skill.ref} has no ${EVALS_PATH}.`);
    if (problems.length > 0) throw badRequest(problems.slice(0, 5).join(" "));
    refuseUnknownCanned(cases, target.step);
    const grader = graderModel ? graderOf(platform, graderModel, target.step) : target.step;
    const arms = await prepareArms(platform, target, input.compare);
    const items = cases.flatMap((testCase, position) => arms.map((arm) => ({ ...arm, testCase, position })));
    const options: BehaviourOptions = { grader: grader.modelName, arms: arms.map(({ step: _, ...arm }) => arm) };

    return platform.service(TestJobs).start(context, target, {
      ...{ kind: "behaviour", options, casesHash: hash, total: items.length },
      async work({ each, record, signal }) {
        const attempts = await each(items, async ({ arm, step, testCase, position }) => {
          const leftOut = arm === "none" ? skill.name : undefined;
          const files = await testCase.attachFiles();
          const attempt = await attemptCase({ testCase, files, step, leftOut, grader, limits, signal });
          const repositoryIds = repositoriesShown(resolved, attempt);
          const head = { id: testCase.id, name: testCase.name, prompt: testCase.prompt };
          record({ position, head, arm, repositoryIds, attempt } satisfies StoredAttempt);
          return arm === "candidate" ? [attempt] : [];
        });
        return conclude(attempts.flat());
      },
    });
  },
});

/** Of the skills that were active, and those whose description the model repeated from its catalog. */
function repositoriesShown({ cards }: ResolvedStep, attempt: Attempt): string[] {
  const texts = JSON.stringify(attempt);
  const ids = cards.flatMap(({ skill, version }) => {
    if (!skill || !version) return [];
    const repeated = texts.includes(JSON.stringify(version.description.trim().slice(0, 40)).slice(1, -1));
    return repeated || attempt.activated.includes(skill.name) ? skill.repository.id : [];
  });
  return [...new Set(ids)];
}

/** With a misspelt name, the real tool would be called. */
function refuseUnknownCanned(cases: ReadCase[], step: RuntimeStep): void {
  const known = new Set([step, ...step.skills].flatMap(({ tools }) => tools.map(({ name }) => name)));
  for (const { id, checks } of cases) {
    const unknown = Object.keys(checks.canned).find((tool) => !known.has(tool));
    if (unknown !== undefined) {
      throw badRequest(
        `Case ${id} has a canned result for "${unknown}", but the step "${step.name}" has no such tool.`,
      );
    }
  }
}

function graderOf(platform: Platform, model: ModelRow, step: RuntimeStep): Grader {
  if (lacksKey(model)) throw badRequest(`The grader "${model.name}" has no API key.`);
  // The run would not be marked as an estimate, and would pass a gate ungraded.
  if (model.provider === "rehearsal" && step.model.provider !== "rehearsal") {
    throw badRequest("Rehearsal cannot grade. Choose another grader.");
  }
  return { modelName: model.name, model: connectModel(platform, model), profile: profileOf(model) };
}

/** Throws when the candidate has neither failed nor passed. */
function conclude(attempts: Attempt[]) {
  const count = (outcome: Attempt["outcome"]) => attempts.filter((attempt) => attempt.outcome === outcome).length;
  const summary = { cases: attempts.length, passed: count("passed"), failed: count("failed"), errors: count("error") };
  if (summary.failed > 0) return { passed: false, summary };
  if (summary.errors > 0) {
    throw new Error(`There is no verdict, since ${summary.errors} of ${summary.cases} cases ended in an error.`);
  }
  if (!attempts.some(({ verdicts }) => verdicts.some(({ outcome }) => outcome === "passed"))) {
    throw new Error("There is no verdict, since the cases have no checks and Rehearsal cannot grade. Choose a grader.");
  }
  return { passed: true, summary };
}
