import { ORPCError } from "@orpc/client";
import { demand } from "@/lib/platform/operation/actor";
import { recordAudit } from "@/lib/platform/operation/audit";
import { operation } from "@/lib/platform/operation/operation";
import { DONE, done } from "../field-schemas";
import { resumeRun } from "./answer-approval";
import { endAbandonedRun } from "./end-abandoned-run";
import { idInput, onRun } from "./find-conversation";
import { Runner } from "./runner";

export const stopRun = operation({
  route: { method: "POST", path: "/runs/{id}/stop", summary: "Stop a run, keeping what it has written" },
  input: idInput,
  output: done,
  scopes: ["run"],
  permission: {
    name: "the conversation's owner, or agent.manage",
    async check(context, input) {
      const { run, agent } = await onRun("read").check(context, input);
      if (run.conversation.ownerId !== context.actor.id) demand(context.actor, "manage", "agent", agent.name, agent);
      return { run, agent };
    },
  },
  async handler({ context, subject }) {
    const { database } = context.platform;
    const { run, agent } = subject;
    if (run.conversation.ownerId !== context.actor.id) {
      await recordAudit(context, { action: "agent.run_stopped", subject: agent, detail: { run: run.id } });
    }
    if (run.status === "waiting") {
      try {
        await (await resumeRun(context, subject)).done;
      } catch (error) {
        if (!(error instanceof ORPCError)) throw error;
        // The agent can no longer run, say for a deleted model. The conversation must still be freed.
        await database.write((tx) => endAbandonedRun(tx, run, { status: "waiting" }, { status: "stopped" }));
      }
    }
    if (!(await context.platform.service(Runner).stop(run.id))) {
      // Another server may hold it, and sees this when it renews its lease.
      await database.write((tx) =>
        tx.run.updateMany({ where: { id: run.id, status: "running" }, data: { stopRequested: true } }),
      );
    }
    return DONE;
  },
});
