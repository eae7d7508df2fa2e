import { ORPCError } from "@orpc/client";
import { z } from "zod";
import { can } from "@/lib/platform/operation/actor";
import { operation } from "@/lib/platform/operation/operation";
import { handleSchema, nameSchema } from "../field-schemas";
import { configInput, onConfig } from "../integrations/find-integration";
import { splitToolName } from "../integrations/tool-name";
import { type AgentDefinition, parseDefinition, type Step } from "./agent-definition";
import { configTarget } from "./agent-uses";
import { storeDraft } from "./save-draft";

export const rebindAgents = operation({
  route: {
    method: "POST",
    path: "/integrations/{integration}/configs/{name}/rebind",
    summary: "Bind this config in place of another, in every draft that you may edit. Releases stay as they are",
  },
  input: configInput.extend({ from: nameSchema.describe("The config to replace, which may have been deleted") }),
  output: z.object({ items: z.array(z.object({ agent: handleSchema, problem: z.string().nullable() })) }),
  permission: onConfig("use"),
  async handler({ context, input: { integration, name, from } }) {
    const agents = await context.db.agent.findMany({
      where: { trialOfId: null, uses: { some: { live: false, target: configTarget(integration, from) } } },
      orderBy: { name: "asc" },
    });
    const items = [];
    for (const agent of agents.filter(({ id }) => can(context.actor, "edit", "agent", id))) {
      const draft = rebind(parseDefinition(agent.draft), integration, from, name);
      const problem = await storeDraft(context, agent, { draft, revision: agent.draftRevision }).then(
        () => null,
        (error) => (error instanceof ORPCError ? error.message : Promise.reject(error)),
      );
      items.push({ agent: agent.name, problem });
    }
    return { items };
  },
});

function rebind(definition: AgentDefinition, integration: string, from: string, to: string): AgentDefinition {
  const moved = (bindings: Step["tools"]) =>
    Object.fromEntries(
      Object.entries(bindings).map(([tool, config]) => [
        tool,
        config === from && splitToolName(tool).integration === integration ? to : config,
      ]),
    );
  const steps = definition.steps.map((step) => ({
    ...step,
    tools: moved(step.tools),
    skills: step.skills.map((attachment) => ({ ...attachment, bindings: moved(attachment.bindings) })),
  }));
  return { ...definition, steps };
}
