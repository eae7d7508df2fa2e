import { getBehaviourResult } from "@/lib/features/evals/behaviour/get-result";
import { listBehaviourCases } from "@/lib/features/evals/behaviour/list-cases";
import { runBehaviourTests } from "@/lib/features/evals/behaviour/run-behaviour";

export const behaviourRouter = {
  behaviour: { cases: listBehaviourCases, run: runBehaviourTests, result: getBehaviourResult },
};
