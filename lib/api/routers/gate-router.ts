import { getAgentPolicy, setAgentPolicy } from "@/lib/features/evals/gates/agent-policy";
import { getLabelGate } from "@/lib/features/evals/gates/get-label-gate";
import { overlapInCatalog } from "@/lib/features/evals/overlap/overlap-in-catalog";
import { overlapInStep } from "@/lib/features/evals/overlap/overlap-in-step";

export const gateRouter = {
  gates: { ofVersion: getLabelGate, agentPolicy: getAgentPolicy, setAgentPolicy },
  overlap: { inCatalog: overlapInCatalog, inStep: overlapInStep },
};
