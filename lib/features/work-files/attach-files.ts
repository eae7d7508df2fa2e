import type { RunEvent, WorkFile } from "@/lib/engine/runtime/events";
import type { Reader, Transaction } from "@/lib/platform/db/database";
import { badRequest, notFound } from "@/lib/platform/errors";
import type { Context } from "@/lib/platform/operation/context";
import { parseEvent } from "../conversations/logged-event";

/** The caller's own uploads, in the order given. */
export async function findAttachments({ db, actor }: Context, ids: string[]): Promise<WorkFile[]> {
  if (ids.length === 0) return [];
  const rows = await db.attachment.findMany({
    where: { id: { in: ids }, ownerId: actor.id, expiresAt: { gt: new Date() } },
    omit: { bytes: true },
  });
  const files = new Map<string, WorkFile>();
  for (const id of ids) {
    const row = rows.find((row) => row.id === id);
    if (!row) throw notFound(`There is no uploaded file "${id}". An upload lasts a day.`);
    const { path, hash, size } = row;
    if (files.has(path)) throw badRequest(`Two attached files are named "${path}". Rename one.`);
    files.set(path, { path, hash, size });
  }
  return [...files.values()];
}

export function filesIn(event: RunEvent): WorkFile[] {
  if (event.type === "files.written") return event.files;
  return (event.type === "run.started" && event.input.kind === "message" && event.input.files) || [];
}

export async function attachmentsOfRun(db: Reader, runId: string): Promise<WorkFile[]> {
  return filesIn(parseEvent(await db.runEvent.findUniqueOrThrow({ where: { runId_seq: { runId, seq: 1 } } })));
}

export async function copyAttachments(tx: Transaction, ids: string[], conversationId: string): Promise<void> {
  for (const id of ids) {
    await tx.$executeRaw`
      INSERT INTO "WorkBlob" ("conversationId", "hash", "bytes")
      SELECT ${conversationId}, "hash", "bytes" FROM "Attachment" WHERE "id" = ${id} ON CONFLICT DO NOTHING`;
  }
}
