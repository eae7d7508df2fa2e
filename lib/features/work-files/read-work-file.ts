import { z } from "zod";
import { notFound } from "@/lib/platform/errors";
import type { Context } from "@/lib/platform/operation/context";
import { operation } from "@/lib/platform/operation/operation";
import { idInput } from "../conversations/find-conversation";
import { parseEvent } from "../conversations/logged-event";
import { Runner } from "../conversations/runner";
import { hashSchema } from "../drafts/draft-files";
import { onLinkedRun } from "../runs/get-run";
import { asDownload } from "../skills/download-file";
import { fileViewSchema, viewFile } from "../skills/read-file";
import { filesIn } from "./attach-files";
import { readWorkBlob } from "./work-blobs";

const input = idInput.extend({ hash: hashSchema });

/** Only what this run attached or wrote, so that a shared run opens no other file of its conversation. */
const onRunFile = {
  name: onLinkedRun.name,
  async check(context: Context, { id, hash }: z.infer<typeof input>) {
    const { conversationId } = await onLinkedRun.check(context, { id });
    const rows = await context.db.runEvent.findMany({ where: { runId: id, data: { contains: hash } } });
    // A watcher can know of a file a moment before its event is stored.
    const events = [...rows.map(parseEvent), ...(context.platform.service(Runner).logOf(id)?.events ?? [])];
    const file = events.flatMap(filesIn).find((file) => file.hash === hash);
    if (!file) throw notFound("This run has no such file.");
    return { ...file, read: () => readWorkBlob(context.db, conversationId, hash) };
  },
};

export const readWorkFile = operation({
  route: {
    method: "GET",
    path: "/runs/{id}/files/{hash}",
    summary: "Read a file that a run attached or wrote, as text",
  },
  input,
  output: fileViewSchema,
  scopes: ["read", "run"],
  permission: onRunFile,
  handler: ({ subject: { size, read } }) => viewFile(size, read),
});

export const downloadWorkFile = operation({
  route: {
    method: "GET",
    path: "/runs/{id}/files/{hash}/download",
    summary: "Download a file that a run attached or wrote",
  },
  input,
  output: z.file(),
  scopes: ["read", "run"],
  permission: onRunFile,
  handler: async ({ subject: { path, read } }) => asDownload(await read(), path),
});
