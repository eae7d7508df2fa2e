import { z } from "zod";
import { can } from "@/lib/platform/operation/actor";
import type { Context } from "@/lib/platform/operation/context";
import { operation } from "@/lib/platform/operation/operation";
import { idInput } from "../conversations/find-conversation";
import { handleSchema } from "../field-schemas";
import { findSkill } from "../skills/find-skill";
import { onTestRun } from "./find-test-run";
import { describeTestRun, testKindSchema, testRunSchema } from "./test-run-schema";

const PAGE = 20;

export const listTestRuns = operation({
  route: {
    method: "GET",
    path: "/skills/{ref}/test-runs",
    summary: "A skill's test runs in the agents that you may test, newest first",
  },
  input: z.object({ ref: handleSchema, kind: testKindSchema.optional(), cursor: handleSchema.optional() }),
  output: z.object({ items: z.array(testRunSchema), nextCursor: z.string().nullable() }),
  permission: {
    name: "repository.read",
    check: (context: Context, { ref }: { ref: string }) => findSkill(context, "read", ref),
  },
  async handler({ context: { db, actor }, input: { kind, cursor }, subject: skill }) {
    const agents = await db.testRun.groupBy({ by: ["agentId"], where: { skillId: skill.id } });
    const agentId = { in: agents.flatMap(({ agentId }) => (can(actor, "test", "agent", agentId) ? agentId : [])) };
    const rows = await db.testRun.findMany({
      where: { skillId: skill.id, kind, agentId },
      include: { agent: { select: { name: true } } },
      orderBy: [{ createdAt: "desc" }, { id: "asc" }],
      cursor: cursor ? { id: cursor } : undefined,
      take: PAGE + 1,
    });
    return { items: rows.slice(0, PAGE).map(describeTestRun), nextCursor: rows[PAGE]?.id ?? null };
  },
});

export const getTestRun = operation({
  route: { method: "GET", path: "/test-runs/{id}", summary: "A test run's progress and verdict" },
  input: idInput,
  output: testRunSchema,
  permission: onTestRun(),
  handler: async ({ subject }) => describeTestRun(subject),
});
