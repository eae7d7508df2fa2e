import type { Database, Reader } from "@/lib/platform/db/database";
import { insertRows } from "@/lib/platform/db/insert-rows";

export async function readWorkBlob(db: Reader, conversationId: string, hash: string) {
  return (await db.workBlob.findUniqueOrThrow({ where: { conversationId_hash: { conversationId, hash } } })).bytes;
}

export function storeWorkBlobs(database: Database, conversationId: string, bytesByHash: Map<string, Uint8Array>) {
  const rows = [...bytesByHash].map(([hash, bytes]) => ({
    conversationId,
    hash,
    bytes: bytes as Uint8Array<ArrayBuffer>,
  }));
  return database.write((tx) => insertRows(tx, "WorkBlob", rows, { skipDuplicates: true }));
}
