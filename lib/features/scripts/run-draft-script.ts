import { z } from "zod";
import type { WorkFolder } from "@/lib/engine/sandbox/types";
import { Refusal } from "@/lib/engine/skill-format/refusal";
import { badRequest, conflict } from "@/lib/platform/errors";
import { recordAudit } from "@/lib/platform/operation/audit";
import { operation } from "@/lib/platform/operation/operation";
import { blockOn } from "../drafts/draft-content";
import { draftInput, onDraft } from "../drafts/find-draft";
import { textSchema } from "../field-schemas";
import { Scripts } from "./scripts";

/** Nothing of such a run is stored, so its files travel in the answer. */
const MOST_RETURNED_BYTES = 10 * 1024 * 1024;

export const runDraftScript = operation({
  route: {
    method: "POST",
    path: "/drafts/{id}/script-runs",
    summary: "Run a draft's script. Closing the request stops it",
  },
  input: draftInput.extend({
    path: textSchema(1000),
    args: z.array(textSchema(32_768)).max(200).default([]),
    stdin: z.string().max(1_000_000).optional(),
    revision: z.number().optional().describe("Refuses to run if the draft is at another"),
  }),
  output: z.object({
    stdout: z.string(),
    stderr: z.string(),
    exitCode: z.number().nullable(),
    milliseconds: z.number(),
    problems: z.array(z.string()),
    files: z.array(
      z.object({
        path: z.string(),
        size: z.number(),
        base64: z.string().nullable().describe("Null past 10 MB in all"),
      }),
    ),
  }),
  permission: onDraft,
  async handler({ context, input: { path, args, stdin, revision }, subject: draft, signal }) {
    if (revision !== undefined && revision !== draft.revision) {
      throw conflict("The draft was changed elsewhere, so it is not what you see. Reload it and run again.");
    }
    const blocked = await blockOn(context.db, draft);
    if (blocked) throw conflict(`The draft cannot run until it is changed. ${blocked}`);
    const { files, digest, draftId } = draft;
    await recordAudit(context, { action: "draft.script_started", subject: draft.audited, detail: { path, digest } });

    const started = performance.now();
    const call = { path, args, stdin, work: new Map(), signal: signal ?? new AbortController().signal };
    const { work, ...result } = await context.platform
      .service(Scripts)
      .run(draft.name, { files, digest, draftId }, call)
      .catch((error) => {
        throw error instanceof Refusal ? badRequest(error.message) : error;
      });
    return { ...result, milliseconds: Math.round(performance.now() - started), files: returnedFiles(work) };
  },
});

function returnedFiles(work: WorkFolder) {
  let room = MOST_RETURNED_BYTES;
  return [...work].map(([path, bytes]) => {
    const fits = bytes.length <= room;
    if (fits) room -= bytes.length;
    return { path, size: bytes.length, base64: fits ? Buffer.from(bytes).toString("base64") : null };
  });
}
