import { demand } from "@/lib/platform/operation/actor";
import { change } from "@/lib/platform/operation/change";
import { operation } from "@/lib/platform/operation/operation";
import { idInput } from "../conversations/find-conversation";
import { DONE, done } from "../field-schemas";
import { onTestRun } from "./find-test-run";

export const cancelTestRun = operation({
  route: { method: "POST", path: "/test-runs/{id}/cancel", summary: "Cancel a test run, keeping its results so far" },
  input: idInput,
  output: done,
  permission: {
    name: "whoever started it, or agent.manage",
    async check(context, input) {
      const row = await onTestRun().check(context, input);
      if (row.authorId !== context.actor.id) demand(context.actor, "manage", "agent", row.agent.name, row.agent);
      return row;
    },
  },
  handler: ({ context, subject: { id, skill } }) =>
    change(context, async ({ tx, audit }) => {
      const { count } = await tx.testRun.updateMany({
        where: { id, status: "running" },
        data: { status: "cancelled" },
      });
      if (count > 0)
        audit({ action: "test.cancelled", subject: { id, name: `${skill.repository.name}/${skill.name}` } });
      return DONE;
    }),
});
