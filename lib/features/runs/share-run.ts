import { z } from "zod";
import { badRequest } from "@/lib/platform/errors";
import { can } from "@/lib/platform/operation/actor";
import { change } from "@/lib/platform/operation/change";
import { operation } from "@/lib/platform/operation/operation";
import { idInput, onRun } from "../conversations/find-conversation";
import { DONE, done } from "../field-schemas";

export const shareRun = operation({
  route: {
    method: "PUT",
    path: "/runs/{id}/sharing",
    summary: "Open a run to whoever may run its agent, or close it again",
  },
  input: idInput.extend({ shared: z.boolean() }),
  output: done,
  permission: {
    name: "the conversation's owner; agent.manage may also stop sharing",
    async check(context, input) {
      const found = await onRun("read").check(context, input);
      if (found.run.copied)
        throw badRequest("This is a copy of an earlier run, which may be someone else's. Share the original.");
      // Someone must be able to close a link whose owner has left.
      if (!input.shared && can(context.actor, "manage", "agent", found.agent.id)) return found;
      return onRun("own").check(context, input);
    },
  },
  handler: ({ context, input: { id, shared }, subject: { agent } }) =>
    change(context, async ({ tx, audit }) => {
      const { count } = await tx.run.updateMany({ where: { id, shared: !shared }, data: { shared } });
      const action = shared ? "agent.run_shared" : "agent.run_unshared";
      if (count > 0) audit({ action, subject: agent, detail: { run: id } });
      return DONE;
    }),
});
