import { z } from "zod";
import { operation } from "@/lib/platform/operation/operation";
import { handleSchema } from "../field-schemas";
import { beginRun } from "./begin-run";
import { onRunTarget, runTargetInput } from "./run-target";
import { eventStreamSchema } from "./watch-run";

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
