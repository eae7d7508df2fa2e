import { z } from "zod";
import { inBatches } from "@/lib/platform/db/in-batches";
import { type Actor, can } from "@/lib/platform/operation/actor";
import type { Context } from "@/lib/platform/operation/context";
import { type RunOutcomeFilter, runsWith } from "../usage/outcomes";
import { runSummarySchema, summarizeRuns } from "./run-summary";

export const runPagingInput = z.object({
  limit: z.coerce.number<number>().int().min(1).max(200).default(50),
  /** A time and an ID, so that paging outlives the deletion of the run that it stopped at. */
  cursor: z
    .string()
    .regex(/^\d{1,14}\.[\w-]{1,100}$/, "Must be the nextCursor of an earlier page")
    .optional(),
});

export const runPageSchema = z.object({ items: z.array(runSummarySchema), nextCursor: z.string().nullable() });

interface RunQuery extends z.infer<typeof runPagingInput> {
  agentId?: string;
  /** One that the actor may read. Without a version, any will do. */
  skill?: { skillId: string; version?: number; outcome: RunOutcomeFilter };
  release?: number | "draft" | "any";
  status?: string;
}

/** One page of the runs that the actor may open, newest first. */
export async function findRuns(context: Context, { agentId, skill, release, status, limit, cursor }: RunQuery) {
  // A runner learns which skills were activated. What else became of a skill is part of the trace.
  const needsTrace = skill !== undefined && skill.outcome !== "activated" && skill.outcome !== "active";
  const filters = [
    { agentId, status, release: release === "any" ? { not: null } : release === "draft" ? null : release },
    { copied: false, conversation: { agent: { trialOfId: null } } },
    skill ? withSkill(skill) : {},
    cursor ? olderThan(cursor) : {},
  ];
  const found = await Promise.all(
    waysToSee(context.actor, needsTrace).map((way) =>
      context.db.run.findMany({
        where: { AND: [way, ...filters] },
        include: { conversation: { select: { ownerId: true, agent: { select: { name: true } } } } },
        orderBy: [{ createdAt: "desc" }, { id: "desc" }],
        take: limit + 1,
      }),
    ),
  );
  const runs = found.flat().sort((a, b) => b.createdAt.getTime() - a.createdAt.getTime() || (a.id < b.id ? 1 : -1));
  const last = runs.length > limit && runs[limit - 1];
  return {
    items: await summarizeRuns(context, runs.slice(0, limit)),
    nextCursor: last ? `${last.createdAt.getTime()}.${last.id}` : null,
  };
}

/** Each is asked for apart: joined by OR, they make the database sort every run that they match. */
function waysToSee(actor: Actor, needsTrace: boolean) {
  if (actor.isAdmin) return [{}];
  const agents = [...actor.roles.keys()].filter((id) => can(actor, "run", "agent", id));
  const mayTest = (id: string) => can(actor, "test", "agent", id);
  const onlyRun = needsTrace ? [] : agents.filter((id) => !mayTest(id));
  return [
    // Negated twice, so that SQLite reads runs by time and stops at a full page.
    ...inBatches(agents.filter(mayTest)).map((ids) => ({ NOT: { agentId: { notIn: ids } } })),
    ...inBatches(onlyRun).map((ids) => ({ conversation: { ownerId: actor.id, agentId: { in: ids }, draft: false } })),
  ];
}

function withSkill({ skillId, version, outcome }: NonNullable<RunQuery["skill"]>) {
  if (version !== undefined) return runsWith(outcome, { skillId, version });
  if (outcome === "advertised" || outcome === "withheld") {
    return { offer: { skills: { some: { skillId, withheld: outcome === "withheld" } } } };
  }
  // Given a plain match, SQLite picks the skill's index, and reads all its activations again for each run.
  return { activations: { some: { outcome, NOT: { skillId: { not: skillId } } } } };
}

function olderThan(cursor: string) {
  const [time, id] = cursor.split(".");
  const at = new Date(Number(time));
  return { createdAt: { lte: at }, OR: [{ createdAt: { lt: at } }, { id: { lt: id } }] };
}
