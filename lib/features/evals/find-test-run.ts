import type { Reader } from "@/lib/platform/db/database";
import { notFound } from "@/lib/platform/errors";
import { can } from "@/lib/platform/operation/actor";
import type { Context } from "@/lib/platform/operation/context";
import type { TestKind } from "./test-run-schema";

/** A test run shows an agent's model at work on a skill, so it takes the right to see both. */
export function onTestRun(kind?: TestKind) {
  return {
    name: "agent.test, and repository.read for the skill",
    async check({ db, actor }: Context, { id }: { id: string }) {
      const row = await db.testRun.findUnique({
        where: { id, kind },
        include: { agent: true, skill: { include: { repository: true } } },
      });
      if (row && can(actor, "test", "agent", row.agentId) && can(actor, "read", "repository", row.skill.repositoryId))
        return row;
      throw notFound(`There is no test run "${id}".`);
    },
  };
}

/** In the order in which they ended. */
export async function readResults<Result>(db: Reader, testRunId: string): Promise<Result[]> {
  const rows = await db.testResult.findMany({ where: { testRunId }, orderBy: { seq: "asc" } });
  return rows.map(({ data }) => JSON.parse(data));
}
