import { z } from "zod";
import { runOutcomeSchema, type Usage, usageSchema } from "@/lib/engine/runtime/events";
import type { RunRow } from "@/lib/platform/db/rows";
import { can } from "@/lib/platform/operation/actor";
import type { Context } from "@/lib/platform/operation/context";
import { parseEvent } from "../conversations/logged-event";

export const runStatusSchema = z.enum(["running", ...runOutcomeSchema.shape.status.options]);

export const runSummarySchema = z.object({
  id: z.string(),
  title: z.string().describe("The start of its message"),
  agent: z.string(),
  release: z.number().nullable().describe("Null when the draft ran"),
  owner: z.string().describe("The name of whoever started it"),
  status: runStatusSchema,
  at: z.string(),
  milliseconds: z.number().nullable().describe("From its start to its end, with any wait for an approval"),
  skills: z.array(z.object({ skill: z.string(), version: z.number() })).describe("Those that it activated"),
  usage: usageSchema.nullable().describe("Its cost is only for the agent's testers"),
  shared: z.boolean(),
  pruned: z.boolean().describe("Retention has removed its trace detail"),
});

type RunWithOwner = RunRow & { conversation: { ownerId: string; agent: { name: string } } };

export async function summarizeRuns(
  { db, actor }: Context,
  runs: RunWithOwner[],
): Promise<z.infer<typeof runSummarySchema>[]> {
  const owners = await db.user.findMany({
    where: { id: { in: runs.map(({ conversation }) => conversation.ownerId) } },
    select: { id: true, name: true },
  });
  // From the log, which names a skill as the run knew it, and before the run has ended.
  const activations = await db.runEvent.findMany({
    where: { runId: { in: runs.map(({ id }) => id) }, data: { contains: '"type":"skill.activated"' } },
    orderBy: { seq: "asc" },
  });
  return runs.map(({ conversation, ...run }) => {
    const status = runStatusSchema.parse(run.status);
    const end = status !== "running" && status !== "waiting" && run.finishedAt;
    const usage: Usage | null = run.usage && JSON.parse(run.usage);
    const activated = activations
      .flatMap((row) => (row.runId === run.id ? parseEvent(row) : []))
      .filter((event) => event.type === "skill.activated");
    return {
      ...run,
      agent: conversation.agent.name,
      owner: owners.find(({ id }) => id === conversation.ownerId)?.name ?? conversation.ownerId,
      status,
      at: run.createdAt.toISOString(),
      milliseconds: end ? end.getTime() - run.createdAt.getTime() : null,
      // Several steps can activate the same version.
      skills: [...new Map(activated.map((event) => [`${event.skill}@${event.version}`, event])).values()],
      usage: usage && { ...usage, cost: can(actor, "test", "agent", run.agentId) ? usage.cost : null },
    };
  });
}
