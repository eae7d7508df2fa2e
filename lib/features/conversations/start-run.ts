import { z } from "zod";
import { cannedSchema } from "@/lib/engine/runtime/events";
import { operation } from "@/lib/platform/operation/operation";
import { handleSchema } from "../field-schemas";
import { beginRun, onRunTarget } from "./begin-run";
import { variantSchema } from "./variant-schema";
import { eventStreamSchema } from "./watch-run";

export const runTargetInput = z.object({
  name: handleSchema,
  conversationId: handleSchema.nullish(),
  draft: z.boolean().optional(),
  variant: variantSchema.optional().describe("For testers, when a conversation starts"),
  canned: cannedSchema
    .optional()
    .describe("For testers: results that these tools give in this run, without being called"),
});

export const startRun = operation({
  route: { method: "POST", path: "/agents/{name}/runs", summary: "Send a message, and stream the run's events" },
  input: runTargetInput.extend({
    message: z.string().max(200_000).regex(/\S/, "Must not be empty"),
    rerunOf: handleSchema.optional().describe("Starts a new conversation that holds all that came before this run"),
  }),
  output: eventStreamSchema,
  scopes: ["run"],
  permission: onRunTarget("run"),
  handler: ({ context, input, subject: target, signal }) =>
    beginRun(context, target, { kind: "message", text: input.message }, { signal }),
});
