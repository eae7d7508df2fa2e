import { z } from "zod";
import { proposeDescriptions, REWRITES } from "@/lib/engine/evals/triggers/propose";
import { FEWEST_OF_A_VERDICT, splitCases } from "@/lib/engine/evals/triggers/split-cases";
import type { TriggerCase } from "@/lib/engine/evals/triggers/trigger-cases";
import type { RuntimeSkill } from "@/lib/engine/runtime/types";
import { conflict } from "@/lib/platform/errors";
import { operation } from "@/lib/platform/operation/operation";
import { hashTriggerCases } from "../cases-hash";
import { type Bench, TestJobs } from "../test-jobs";
import { onTestTarget, testTargetInput } from "../test-target";
import { neighbourPrompts } from "../triggers/neighbours";
import { readCases } from "../triggers/saved-cases";
import { demandLanguageModel, testedSkill } from "../triggers/tested-skill";
import { judgePrompts, mergePrompts, runsSchema, type Trials, tryPrompts } from "../triggers/try-prompts";
import { type Candidate, type Choice, chooseDescription } from "./choose-description";

export const startImprovement = operation({
  route: {
    method: "POST",
    path: "/agents/{name}/description-improvements",
    summary: "Start looking for a description that does better on a skill's trigger cases. The skill is not changed",
  },
  input: testTargetInput.extend({ runs: runsSchema }),
  output: z.object({ id: z.string() }),
  permission: onTestTarget,
  async handler({ context, input: { runs }, subject: target }) {
    const skill = testedSkill(target);
    demandLanguageModel(target, "rewrite a description");
    const cases = await readCases(context.db, skill.id);
    const shouldFire = cases.filter(({ shouldTrigger }) => shouldTrigger).length;
    if (Math.min(shouldFire, cases.length - shouldFire) < FEWEST_OF_A_VERDICT) {
      throw conflict(
        `Improving a description takes at least ${FEWEST_OF_A_VERDICT} should-fire and ${FEWEST_OF_A_VERDICT} should-not-fire cases, ` +
          `so that some can be held out. ${target.skill.ref} has ${shouldFire} and ${cases.length - shouldFire}.`,
      );
    }
    const neighbours = await neighbourPrompts(context, target, skill);
    const prompts = mergePrompts(cases, neighbours.prompts);
    return context.platform.service(TestJobs).start(context, target, {
      kind: "improve",
      options: { runs, neighbours: neighbours.coverage },
      casesHash: hashTriggerCases(cases),
      total: prompts.length * runs * (1 + REWRITES),
      async work(bench) {
        const choice = await improve(bench, {
          ...target,
          skill,
          prompts,
          runs,
          training: splitCases(cases).training,
        });
        return { passed: choice.offered, summary: choice };
      },
    });
  },
});

interface Improvement extends Omit<Trials, "skill"> {
  skill: RuntimeSkill;
  training: TriggerCase[];
}

async function improve(bench: Bench, improvement: Improvement): Promise<Choice> {
  const { step, skill } = improvement;
  const { candidate: current, failing } = await score(bench, improvement, skill.description);
  if (current.error !== null) throw new Error(`The current description could not be scored. ${current.error}`);
  if (failing.length === 0) {
    const reason =
      "The current description passes every training case, so there is nothing to learn from. Add harder cases.";
    return { best: null, offered: false, reason };
  }
  const rewrites: Candidate[] = [];
  for (const description of await proposeDescriptions(step, skill, failing, bench.signal)) {
    rewrites.push((await score(bench, improvement, description)).candidate);
  }
  return chooseDescription(current, rewrites);
}

async function score(bench: Bench, { step, skill, training, ...trials }: Improvement, description: string) {
  const skills = step.skills.map((each) => (each === skill ? { ...skill, description } : each));
  const tried = await tryPrompts(bench, { ...trials, step: { ...step, skills }, skill: skill.name });
  const { cases, totals } = judgePrompts(skill.name, tried);
  const inTraining = new Set(training.map(({ query }) => query));
  const trained = cases.filter(({ query }) => inTraining.has(query));
  const tally = (some: typeof cases) => ({
    passed: some.filter(({ status }) => status === "passed").length,
    total: some.length,
  });
  // The error itself might quote a prompt that a viewer may not read.
  const onNeighbour = totals.neighboursErrored > 0 ? "A trial of a neighbour's prompt ended in an error." : null;
  const candidate: Candidate = {
    ...{ description, current: description === skill.description, taken: totals.taken },
    training: tally(trained),
    heldOut: tally(cases.filter(({ query }) => !inTraining.has(query))),
    error: cases.find(({ error }) => error !== null)?.error ?? onNeighbour,
  };
  bench.record(candidate);
  return { candidate, failing: trained.filter(({ status }) => status === "failed") };
}
