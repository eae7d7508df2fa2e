import { z } from "zod";
import { change } from "@/lib/platform/operation/change";
import { operation } from "@/lib/platform/operation/operation";
import { on, recordUpdate } from "../../access/named-resources";
import { handleSchema, saved } from "../../field-schemas";

export const agentPolicySchema = z.strictObject({
  requireTests: z.boolean().describe("A new release needs its skills' tests to have passed in this agent"),
});

export const getAgentPolicy = operation({
  route: { method: "GET", path: "/agents/{name}/policy", summary: "Read what an agent's releases require" },
  input: z.object({ name: handleSchema }),
  output: agentPolicySchema,
  permission: on("agent", "test"),
  handler: async ({ subject: { requireTests } }) => ({ requireTests }),
});

export const setAgentPolicy = operation({
  route: { method: "PUT", path: "/agents/{name}/policy", summary: "Change what an agent's releases require" },
  input: agentPolicySchema.extend({ name: handleSchema }),
  output: saved,
  permission: on("agent", "manage"),
  handler: ({ context, input: { requireTests }, subject: { id } }) =>
    change(context, async (change) => {
      const agent = await change.tx.agent.findUniqueOrThrow({ where: { id } });
      await change.tx.agent.update({ where: { id }, data: { requireTests } });
      return recordUpdate(change, "agent", agent, agent, { requireTests });
    }),
});
