import { getImprovement } from "@/lib/features/evals/improve/get-improvement";
import { startImprovement } from "@/lib/features/evals/improve/start-improvement";
import { addCases } from "@/lib/features/evals/triggers/add-cases";
import { deleteCases } from "@/lib/features/evals/triggers/delete-cases";
import { draftCases } from "@/lib/features/evals/triggers/draft-cases";
import { getTriggerResult } from "@/lib/features/evals/triggers/get-trigger-result";
import { listCases } from "@/lib/features/evals/triggers/list-cases";
import { runTriggers } from "@/lib/features/evals/triggers/run-triggers";

export const triggerRouter = {
  triggers: { cases: listCases, addCases, deleteCases, draftCases, run: runTriggers, result: getTriggerResult },
  improve: { start: startImprovement, result: getImprovement },
};
