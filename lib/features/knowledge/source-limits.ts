import { overCount, overSize } from "@/lib/engine/skill-format/limits";
import type { Transaction } from "@/lib/platform/db/database";
import { tooLarge } from "@/lib/platform/errors";

export const SOURCE_LIMITS = { documents: 1_000, passages: 30_000, bytes: 500 * 1024 * 1024 };

/** Called after the write, so that a replaced document no longer counts. */
export async function refuseOverfullSource(tx: Transaction, sourceId: string): Promise<void> {
  const { _count, _sum } = await tx.knowledgeDocument.aggregate({
    where: { sourceId },
    _count: true,
    _sum: { size: true, passageCount: true },
  });
  const subject = "With this file, the source";
  const { documents, passages, bytes } = SOURCE_LIMITS;
  if (_count > documents) throw tooLarge(overCount(subject, documents, "documents"));
  if ((_sum.passageCount ?? 0) > passages) throw tooLarge(overCount(subject, passages, "passages"));
  if ((_sum.size ?? 0) > bytes) throw tooLarge(overSize(subject, bytes));
}
