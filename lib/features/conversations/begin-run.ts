import type { RunInput } from "@/lib/engine/runtime/events";
import type { Transaction } from "@/lib/platform/db/database";
import { insertRows } from "@/lib/platform/db/insert-rows";
import type { AgentRow } from "@/lib/platform/db/rows";
import { badRequest, conflict, notFound } from "@/lib/platform/errors";
import { newId } from "@/lib/platform/ids";
import { demand } from "@/lib/platform/operation/actor";
import { type AuditEntry, storeAudit } from "@/lib/platform/operation/audit";
import type { Context } from "@/lib/platform/operation/context";
import { on } from "../access/named-resources";
import { planRun } from "../agents/plan-run";
import { dayOf } from "../usage/days";
import { joinRepositoryIds, sightOf } from "./filter-event";
import { onConversation, readTranscript } from "./find-conversation";
import { eventRow, type LoggedEvent } from "./logged-event";
import { newLease } from "./run-lease";
import { Runner } from "./runner";
import { asSeenBy } from "./watch-run";

const TITLE_LENGTH = 80;

export interface RunTarget {
  agent: AgentRow;
  conversationId?: string;
  /** Null for the draft. */
  release: number | null;
}

/** A conversation stays with the draft or the live release, whichever it began on. */
export function onRunTarget(permission: "run" | "test") {
  return {
    name: `agent.${permission}; agent.test for the draft`,
    async check(context: Context, input: { name: string; conversationId?: string | null; draft?: boolean }) {
      const agent = await on("agent", permission).check(context, input);
      const id = input.conversationId;
      const conversation = id ? await onConversation("own").check(context, { id }) : undefined;
      if (conversation && conversation.agentId !== agent.id)
        throw notFound(`"${agent.name}" has no conversation "${id}".`);
      const draft = input.draft ?? conversation?.draft ?? false;
      if (conversation && draft !== conversation.draft) {
        throw badRequest(
          `This conversation is with the ${conversation.draft ? "draft" : "live release"}. Start a new one.`,
        );
      }
      if (draft) demand(context.actor, "test", "agent", agent.name, agent);
      else if (agent.liveRelease === null)
        throw conflict(
          `"${agent.name}" has no release yet. Release it, or run its draft with --draft or "draft": true.`,
        );
      return { agent, conversationId: conversation?.id, release: draft ? null : agent.liveRelease } satisfies RunTarget;
    },
  };
}

/** Stores the run with its input, sets it going, and gives its events. */
export async function beginRun(
  context: Context,
  target: RunTarget,
  input: RunInput,
  { signal, audited }: { signal?: AbortSignal; audited?: AuditEntry },
) {
  const { platform, actor } = context;
  const { release } = target;
  const plan = await planRun(context, target.agent, release);
  const runner = platform.service(Runner);
  const run = {
    id: newId("run"),
    conversationId: target.conversationId ?? newId("cnv"),
    release,
    repositoryIds: plan.repositoryIds,
  };
  const { conversationId } = run;
  const started: LoggedEvent = {
    type: "run.started",
    runId: run.id,
    conversationId,
    release,
    input,
    seq: 1,
    at: Date.now(),
  };

  await platform.database.write(async (tx) => {
    if (audited) await storeAudit(tx, context, [audited]);
    if (target.conversationId) {
      await claimConversation(tx, conversationId, run.id);
      // The history may still hold text of a skill that has since been detached.
      const last = await tx.run.findFirst({ where: { conversationId }, orderBy: { createdAt: "desc" } });
      run.repositoryIds = joinRepositoryIds(run, last ?? run);
    } else {
      const about = { agentId: target.agent.id, ownerId: actor.id, draft: release === null, title: titleOf(input) };
      await tx.conversation.create({ data: { ...about, id: conversationId, openRunId: run.id }, select: { id: true } });
    }
    const firstEntry = target.conversationId ? await tx.message.count({ where: { conversationId } }) : 0;
    const about = { agentId: target.agent.id, title: titleOf(input), firstEntry, day: dayOf(started.at) };
    await tx.run.create({ data: { ...run, ...about, ...newLease(runner.id) }, select: { id: true } });
    await insertRows(tx, "RunEvent", [eventRow(run.id, started)]);
  });
  const transcript = target.conversationId ? await readTranscript(context.db, conversationId) : [];

  void runner.execute({ actor, agent: target.agent, run, plan, earlier: [started], transcript, input });
  const log = runner.logOf(run.id);
  async function* events() {
    yield started;
    yield* log?.follow(started.seq, signal) ?? [];
  }
  return asSeenBy(sightOf(actor, target.agent.id, run), events());
}

async function claimConversation(tx: Transaction, id: string, openRunId: string): Promise<void> {
  const claim = await tx.conversation.updateMany({
    where: { id, openRunId: null },
    data: { openRunId, updatedAt: new Date() },
  });
  if (claim.count === 0) {
    throw conflict("This conversation's last run is still going or waits for an approval. Answer it, stop it or wait.");
  }
}

function titleOf(input: RunInput): string {
  const text = input.kind === "message" ? input.text : input.tool;
  const line = text
    .slice(0, TITLE_LENGTH * 4)
    .replace(/[\s\0]+/g, " ")
    .trim();
  return line.length > TITLE_LENGTH ? `${line.slice(0, TITLE_LENGTH - 1).toWellFormed()}…` : line.toWellFormed();
}
