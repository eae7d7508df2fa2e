import type { RunInput } from "@/lib/engine/runtime/events";
import { workFolderProblem } from "@/lib/engine/runtime/work-folder";
import type { Transaction } from "@/lib/platform/db/database";
import { insertRows } from "@/lib/platform/db/insert-rows";
import { badRequest, conflict } from "@/lib/platform/errors";
import { newId } from "@/lib/platform/ids";
import { type AuditEntry, storeAudit } from "@/lib/platform/operation/audit";
import type { Context } from "@/lib/platform/operation/context";
import { planRun } from "../agents/plan-run";
import { dayOf } from "../usage/days";
import { copyAttachments, filesIn } from "../work-files/attach-files";
import { copyHistory } from "./copy-history";
import { joinRepositoryIds, sightOf } from "./filter-event";
import { readTranscript } from "./find-conversation";
import { eventRow, type LoggedEvent } from "./logged-event";
import { newLease } from "./run-lease";
import type { RunTarget } from "./run-target";
import { Runner } from "./runner";
import { asSeenBy } from "./watch-run";

const TITLE_LENGTH = 80;

/** Stores the run with its input, sets it going, and gives its events. */
export async function beginRun(
  context: Context,
  target: RunTarget,
  input: RunInput,
  { signal, audited, uploads = [] }: { signal?: AbortSignal; audited?: AuditEntry; uploads?: string[] },
) {
  const { platform, actor } = context;
  const { release, variant, canned, rerunOf } = target;
  const plan = await planRun(context, target.agent, release, variant);
  // A misspelt name would let the real tool be called.
  const unknown = Object.keys(canned ?? {}).find((tool) => !plan.toolNames.has(tool));
  if (unknown !== undefined)
    throw badRequest(`There is a canned result for "${unknown}", but this run has no such tool.`);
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
    canned,
    seq: 1,
    at: Date.now(),
  };

  const hasHistory = Boolean(target.conversationId ?? rerunOf);
  await platform.database.write(async (tx) => {
    if (audited) await storeAudit(tx, context, [audited]);
    const title = titleOf(input);
    if (target.conversationId) await claimConversation(tx, conversationId, run.id);
    else {
      const about = { agentId: target.agent.id, ownerId: actor.id, draft: release === null, title };
      const data = { ...about, variant: variant && JSON.stringify(variant), id: conversationId, openRunId: run.id };
      await tx.conversation.create({ data, select: { id: true } });
      if (rerunOf) await copyHistory(tx, rerunOf, conversationId, filesIn(started));
    }
    if (input.kind === "message" && input.files) {
      const problem = workFolderProblem(await readTranscript(tx, conversationId), input.files);
      if (problem) throw badRequest(problem);
      await copyAttachments(tx, uploads, conversationId);
    }
    if (hasHistory) {
      // The history may still hold text of a skill that has since been detached.
      const last = await tx.run.findFirst({ where: { conversationId }, orderBy: { createdAt: "desc" } });
      run.repositoryIds = joinRepositoryIds(run, last ?? run);
    }
    const firstEntry = hasHistory ? await tx.message.count({ where: { conversationId } }) : 0;
    const about = { agentId: target.agent.id, title, firstEntry, day: dayOf(started.at) };
    await tx.run.create({ data: { ...run, ...about, ...newLease(runner.id) }, select: { id: true } });
    await insertRows(tx, "RunEvent", [eventRow(run.id, started)]);
  });
  const transcript = hasHistory ? await readTranscript(context.db, conversationId) : [];

  void runner.execute({ actor, agent: target.agent, run, plan, variant, earlier: [started], transcript, input });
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
