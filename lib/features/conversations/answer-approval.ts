import { z } from "zod";
import type { Reader } from "@/lib/platform/db/database";
import type { AgentRow, ConversationRow, RunRow } from "@/lib/platform/db/rows";
import { conflict } from "@/lib/platform/errors";
import { storeAudit } from "@/lib/platform/operation/audit";
import type { Context } from "@/lib/platform/operation/context";
import { operation } from "@/lib/platform/operation/operation";
import { planRun } from "../agents/plan-run";
import { demandVariant } from "../agents/resolve-variant";
import { handleSchema } from "../field-schemas";
import { joinRepositoryIds } from "./filter-event";
import { idInput, onRun, readTranscript } from "./find-conversation";
import { readEvents } from "./logged-event";
import { newLease } from "./run-lease";
import { Runner } from "./runner";
import { variantOf } from "./variant-schema";

const notWaiting = () => conflict("That call is not waiting for an answer.");

export const answerApproval = operation({
  route: {
    method: "POST",
    path: "/runs/{id}/approvals/{callId}",
    summary: "Answer a waiting call, and let the run go on",
  },
  input: idInput.extend({ callId: handleSchema, approve: z.boolean() }),
  output: z.object({ lastEventId: z.string().describe("Watch the run's events from here") }),
  scopes: ["run"],
  permission: onRun("own"),
  async handler({ context, input: { callId, approve }, subject }) {
    const rolledBack = await wasRolledBack(context.db, subject);
    if (approve && rolledBack) {
      throw conflict(
        `Release ${subject.run.release} was rolled back while this call waited, so it can only be denied.`,
      );
    }
    // A release that was rolled back makes no further request either.
    const { lastSeq } = await resumeRun(context, subject, rolledBack ? undefined : { callId, approve });
    return { lastEventId: String(lastSeq) };
  },
});

async function wasRolledBack(db: Reader, { run: { release, createdAt }, agent }: { run: RunRow; agent: AgentRow }) {
  if (release === null || release === agent.liveRelease) return false;
  const where = { agentId: agent.id, fromNumber: { gte: release }, toNumber: { lt: release }, at: { gte: createdAt } };
  return (await db.releaseMove.count({ where })) > 0;
}

/** Without an answer, the run is resumed only to close its waiting call and stop. */
export async function resumeRun(
  context: Context,
  { run, agent }: { run: RunRow & { conversation: ConversationRow }; agent: AgentRow },
  answer?: { callId: string; approve: boolean },
) {
  const { platform, actor } = context;
  const runner = platform.service(Runner);
  const variant = variantOf(run.conversation);
  if (answer && variant) await demandVariant(context, agent, run.release, variant);
  const plan = await planRun(context, agent, run.release, variant);
  const { earlier, callId } = await platform.database.write(async (tx) => {
    // The draft may have gained skills while the call waited.
    const repositoryIds = joinRepositoryIds(run, plan);
    const events = await readEvents(tx, run.id);
    const waiting = events.findLast((event) => event.type === "approval.requested");
    if (!waiting || (answer && answer.callId !== waiting.callId)) throw notWaiting();
    if (answer) {
      const detail = { tool: waiting.name, run: run.id };
      const action = answer.approve ? "agent.call_approved" : "agent.call_denied";
      await storeAudit(tx, context, [{ action, subject: agent, detail }]);
    }
    const claim = await tx.run.updateMany({
      where: { id: run.id, status: "waiting" },
      data: { ...newLease(runner.id), repositoryIds },
    });
    // On PostgreSQL, another answer may have come and gone since the events were read.
    if (claim.count === 0 || (await tx.runEvent.count({ where: { runId: run.id } })) > events.length)
      throw notWaiting();
    return { earlier: events, callId: waiting.callId };
  });
  const transcript = await readTranscript(context.db, run.conversationId);
  const input = { kind: "answer" as const, callId, approve: answer?.approve ?? false };
  return {
    lastSeq: earlier.at(-1)?.seq,
    done: runner.execute({ actor, agent, run, plan, variant, earlier, transcript, input, stopped: !answer }),
  };
}
