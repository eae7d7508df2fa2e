import { cancelTestRun } from "@/lib/features/evals/cancel-test-run";
import { getTestRun, listTestRuns } from "@/lib/features/evals/list-test-runs";

export const testRouter = { tests: { list: listTestRuns, get: getTestRun, cancel: cancelTestRun } };
