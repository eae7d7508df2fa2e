import type { Reader } from "@/lib/platform/db/database";
import { formatSkillRef } from "../skills/skill-ref";

/** The release that last held this version live, if the agent left it by a rollback. */
export async function releaseRolledBackFrom(db: Reader, agentId: string, skill: string, version: number) {
  const definition = { contains: JSON.stringify(formatSkillRef({ skill, at: version })) };
  const holders = await db.release.findMany({ where: { agentId, definition }, select: { number: true } });
  const left = await db.releaseMove.findFirst({
    where: { agentId, fromNumber: { in: holders.map(({ number }) => number) } },
    orderBy: { seq: "desc" },
  });
  return left?.fromNumber && left.toNumber < left.fromNumber ? left.fromNumber : undefined;
}
