import { z } from "zod";
import type { Reader } from "@/lib/platform/db/database";
import type { RepositoryRow } from "@/lib/platform/db/rows";
import { nameSchema } from "../field-schemas";
import { LATEST, labelSchema } from "../skills/skill-ref";

export const ANY_AGENT = "any";

export const policySchema = z.object({
  protectedLabels: z
    .array(
      labelSchema.refine((label) => label !== LATEST, `"${LATEST}" moves on each publish, and cannot be protected`),
    )
    .max(20)
    .describe("These move forward only with a second person's approval"),
  requireApproved: z.boolean().describe("New releases may use only approved versions"),
  requireTests: z.boolean().describe("Protected labels move forward only to versions whose tests pass"),
  allowedAgents: z
    .union([z.literal(ANY_AGENT), z.array(nameSchema).max(500)])
    .describe("The agents that may attach its skills"),
});

export interface Policy {
  protectedLabels: string[];
  requireApproved: boolean;
  requireTests: boolean;
  /** IDs, so that a deleted agent's place does not pass to another of its name. */
  allowedAgents: string[] | typeof ANY_AGENT;
}

export function policyOf({ protectedLabels, requireApproved, requireTests, allowedAgents }: RepositoryRow): Policy {
  return {
    protectedLabels: JSON.parse(protectedLabels),
    requireApproved,
    requireTests,
    allowedAgents: allowedAgents === null ? ANY_AGENT : JSON.parse(allowedAgents),
  };
}

export function gatedLabelsOf(repository: RepositoryRow): string[] {
  return repository.requireTests ? policyOf(repository).protectedLabels : [];
}

export function allowsAgent({ allowedAgents }: Policy, agentId: string): boolean {
  return allowedAgents === ANY_AGENT || allowedAgents.includes(agentId);
}

/** A repository that does not exist yet protects nothing. */
export async function protectedLabelsOf(db: Reader, id: string | null): Promise<string[]> {
  const repository = id && (await db.repository.findUnique({ where: { id } }));
  return repository ? policyOf(repository).protectedLabels : [];
}
