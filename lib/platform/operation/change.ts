import type { Transaction } from "../db/database";
import { type Acting, type AuditEntry, storeAudit } from "./audit";
import type { Context } from "./context";
import { recheckRights } from "./recheck-rights";

export interface Change {
  tx: Transaction;
  /** The workspace revision that this change makes. */
  revision: number;
  audit(entry: AuditEntry): void;
}

/** Frequent changes that alter no skill, model, config or right to use one. */
const LEAVES_PARTS_ALONE = /^(agent\.|key\.|draft\.|test\.|skill\.trigger_cases_|knowledge\.document_|user\.signed_)/;

class NothingAudited<Result> {
  constructor(readonly result: Result) {}
}

/**
 * The way an operation writes. Changes happen one at a time, on PostgreSQL too, and commit with their audit rows.
 * Work that audits nothing found nothing to change, and is rolled back.
 */
export async function change<Result>(
  acting: Acting | Context,
  work: (change: Change) => Promise<Result>,
): Promise<Result> {
  try {
    return await acting.platform.database.write(async (tx) => {
      const { revision } = await tx.workspace.update({ where: { id: 1 }, data: { revision: { increment: 1 } } });
      if ("credential" in acting && revision > acting.revision + 1) await recheckRights(tx, acting);
      const entries: AuditEntry[] = [];
      const result = await work({ tx, revision, audit: (entry) => entries.push(entry) });
      if (entries.length === 0) throw new NothingAudited(result);
      if (entries.some(({ action }) => !LEAVES_PARTS_ALONE.test(action))) {
        await tx.workspace.updateMany({ data: { partsRevision: revision } });
      }
      await storeAudit(tx, acting, entries);
      return result;
    });
  } catch (error) {
    if (error instanceof NothingAudited) return error.result;
    throw error;
  }
}
