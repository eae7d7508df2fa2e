import { z } from "zod";
import { operation } from "@/lib/platform/operation/operation";
import { sightOf } from "../conversations/filter-event";
import { idInput } from "../conversations/find-conversation";
import { asSeenBy, eventStreamSchema, eventsOf } from "../conversations/watch-run";
import { onLinkedRun } from "./get-run";

export const followRun = operation({
  route: {
    method: "GET",
    path: "/runs/{id}/linked-events",
    summary: "A run's events as its link shows them, which sharing opens to whoever may run the agent",
  },
  input: idInput.extend({ after: z.coerce.number<number>().int().min(0).max(1e9).default(0) }),
  output: eventStreamSchema,
  permission: onLinkedRun,
  async handler({ context: { actor, platform }, input: { after }, subject: run, signal }) {
    const sight = sightOf(actor, run.agentId, run, { own: run.conversation.ownerId === actor.id });
    return asSeenBy(sight, eventsOf(platform, run.id, after, signal));
  },
});
