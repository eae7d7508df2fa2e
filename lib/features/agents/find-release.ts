import { z } from "zod";
import type { Reader } from "@/lib/platform/db/database";
import type { AgentRow } from "@/lib/platform/db/rows";
import { notFound } from "@/lib/platform/errors";
import { handleSchema, versionNumberSchema } from "../field-schemas";

export const releaseInput = z.object({ name: handleSchema, number: versionNumberSchema });

export async function findRelease(db: Reader, agent: AgentRow, number: number) {
  const release = await db.release.findUnique({ where: { agentId_number: { agentId: agent.id, number } } });
  if (!release) throw notFound(`"${agent.name}" has no release ${number}.`);
  return release;
}

export async function findLiveRelease(db: Reader, agent: AgentRow) {
  return agent.liveRelease === null ? null : findRelease(db, agent, agent.liveRelease);
}

/** The release that was live when this one was made. */
export async function findReplacedRelease(db: Reader, agent: AgentRow, number: number) {
  const made = await db.releaseMove.findFirst({ where: { agentId: agent.id, toNumber: number, cause: "release" } });
  return made?.fromNumber ? findRelease(db, agent, made.fromNumber) : null;
}
