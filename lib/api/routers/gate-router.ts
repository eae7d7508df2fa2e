import { getAgentPolicy, setAgentPolicy } from "@/lib/features/evals/gates/agent-policy";
import { getLabelGate } from "@/lib/features/evals/gates/get-label-gate";

export const gateRouter = {
  gates: { ofVersion: getLabelGate, agentPolicy: getAgentPolicy, setAgentPolicy },
};
