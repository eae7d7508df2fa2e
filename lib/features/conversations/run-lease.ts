import type { RunOutcome } from "@/lib/engine/runtime/events";
import type { Transaction } from "@/lib/platform/db/database";

const LEASE_MILLISECONDS = 15_000;

export function newLease(leaseOwner: string) {
  return { status: "running", leaseOwner, leaseExpiresAt: new Date(Date.now() + LEASE_MILLISECONDS) };
}

export async function renewLease(tx: Transaction, id: string | { in: string[] }, leaseOwner: string): Promise<boolean> {
  return (await tx.run.updateMany({ where: { id, leaseOwner }, data: newLease(leaseOwner) })).count > 0;
}

/** A waiting run keeps its conversation, so that nothing comes between a call and its result. */
export async function closeRun(
  tx: Transaction,
  run: { id: string; conversationId: string },
  lease: { leaseOwner: string } | { leaseExpiresAt: { lt: Date } } | { status: "waiting" },
  { status, usage }: Pick<RunOutcome, "status" | "usage">,
): Promise<boolean> {
  const finishedAt = status === "waiting" ? null : new Date();
  const data = { status, usage: usage && JSON.stringify(usage), finishedAt, leaseOwner: null, leaseExpiresAt: null };
  if ((await tx.run.updateMany({ where: { id: run.id, ...lease }, data })).count === 0) return false;
  if (status !== "waiting")
    await tx.conversation.updateMany({ where: { id: run.conversationId }, data: { openRunId: null } });
  return true;
}
