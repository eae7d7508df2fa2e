import { z } from "zod";
import { notFound } from "@/lib/platform/errors";
import { can, missingPermission } from "@/lib/platform/operation/actor";
import { operation } from "@/lib/platform/operation/operation";
import { resolveVariant } from "../agents/resolve-variant";
import { handleSchema } from "../field-schemas";
import { beginRun } from "./begin-run";
import { onRunTarget, runTargetInput } from "./run-target";
import { eventStreamSchema } from "./watch-run";

export const callToolByForm = operation({
  route: {
    method: "POST",
    path: "/agents/{name}/tool-calls",
    summary: "Call a tool on offer yourself, by the same path as a model's call, and stream the run's events",
  },
  input: runTargetInput.extend({ step: handleSchema, tool: handleSchema, input: z.record(z.string(), z.unknown()) }),
  output: eventStreamSchema,
  permission: {
    name: "agent.test, and config.use for an outside tool",
    async check(context, input) {
      const target = await onRunTarget("test").check(context, input);
      const { steps } = await resolveVariant(context, target.agent, target.release, target.variant);
      const step = steps.find(({ step }) => step.name === input.step);
      if (!step) throw notFound(`The agent "${target.agent.name}" has no step "${input.step}".`);
      for (const { tool, bound } of [...step.tools, ...step.cards.flatMap(({ bindings }) => bindings)]) {
        if (tool !== input.tool || !bound || can(context.actor, "use", "config", bound.config.id)) continue;
        throw missingPermission("use", "config", `${bound.integration.name}/${bound.config.name}`);
      }
      return target;
    },
  },
  handler: ({ context, input: { step, tool, input }, subject: target, signal }) =>
    beginRun(
      context,
      target,
      { kind: "tool", step, tool, input },
      { signal, audited: { action: "agent.tool_called", subject: target.agent, detail: { step, tool } } },
    ),
});
