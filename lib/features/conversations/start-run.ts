import { z } from "zod";
import { operation } from "@/lib/platform/operation/operation";
import { handleSchema } from "../field-schemas";
import { attachmentsOfRun, findAttachments } from "../work-files/attach-files";
import { ATTACHMENT_LIMITS } from "../work-files/attachment-limits";
import { beginRun } from "./begin-run";
import { onRunTarget, runTargetInput } from "./run-target";
import { eventStreamSchema } from "./watch-run";

export const startRun = operation({
  route: { method: "POST", path: "/agents/{name}/runs", summary: "Send a message, and stream the run's events" },
  input: runTargetInput.extend({
    message: z.string().max(200_000).regex(/\S/, "Must not be empty"),
    files: z
      .array(handleSchema)
      .max(ATTACHMENT_LIMITS.files)
      .optional()
      .describe("The IDs of uploads to put in the work folder. Left out, a rerun keeps its run's"),
    rerunOf: handleSchema.optional().describe("Starts a new conversation that holds all that came before this run"),
  }),
  output: eventStreamSchema,
  scopes: ["run"],
  permission: onRunTarget("run"),
  async handler({ context, input: { message: text, files: uploads }, subject: target, signal }) {
    const files = await (target.rerunOf && !uploads
      ? attachmentsOfRun(context.db, target.rerunOf.id)
      : findAttachments(context, uploads ?? []));
    return beginRun(
      context,
      target,
      { kind: "message", text, ...(files.length > 0 && { files }) },
      { signal, uploads },
    );
  },
});
