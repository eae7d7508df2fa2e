import { can } from "@/lib/platform/operation/actor";
import { actorById, type WorkspaceView } from "@/lib/platform/operation/context";

/**
 * Grants, each with the reason why it has no effect now, if there is one. A grant rests on the rights of whoever gave it,
 * and on the repository that they saw the skill in, so both are checked whenever it is read.
 */
export async function unsafeFindGrants(view: WorkspaceView, where: { skillId?: string; digest?: string }) {
  const { db } = view;
  const rows = await db.scriptGrant.findMany({
    where,
    include: {
      skill: { include: { repository: true } },
      config: { include: { integration: { select: { name: true } } } },
    },
    orderBy: [{ kind: "asc" }, { name: "asc" }],
  });
  if (rows.length === 0) return [];
  const skillIds = { in: [...new Set(rows.map(({ skillId }) => skillId))] };
  const [versions, moves, people] = await Promise.all([
    db.skillVersion.findMany({
      where: { skillId: skillIds, digest: where.digest },
      select: { skillId: true, digest: true, number: true, blockedReason: true },
      orderBy: { number: "asc" },
    }),
    db.auditEvent.findMany({ where: { subjectId: skillIds, action: "skill.moved" } }),
    db.user.findMany({ where: { id: { in: [...new Set(rows.map(({ grantedBy }) => grantedBy))] } } }),
  ]);

  return Promise.all(
    rows.map(async (grant) => {
      const { skill, config } = grant;
      const holders = versions.filter(({ skillId, digest }) => skillId === skill.id && digest === grant.digest);
      const giver = await actorById(view, grant.grantedBy);
      const reasons = [
        holders.some(({ blockedReason }) => blockedReason !== null) && "This version is blocked.",
        moves.some(({ subjectId, at }) => subjectId === skill.id && at >= grant.createdAt) &&
          "The skill has moved to another repository since.",
        !giver && "Whoever granted it is deactivated.",
        giver && !config && !giver.isAdmin && "Whoever granted it is no longer a workspace admin.",
        giver &&
          config &&
          !can(giver, "manage", "config", config.id) &&
          "Whoever granted it no longer manages the config.",
        giver &&
          !can(giver, "read", "repository", skill.repositoryId) &&
          "Whoever granted it can no longer read the skill.",
        config && !config.sealedSecret && "The config's secret has been cleared.",
      ];
      return {
        ...grant,
        /** The versions that have this content. */
        versions: holders.map(({ number }) => number),
        giver: people.find(({ id }) => id === grant.grantedBy)?.handle ?? grant.grantedBy,
        suspended: reasons.find((reason) => typeof reason === "string") ?? null,
      };
    }),
  );
}

export type FoundGrant = Awaited<ReturnType<typeof unsafeFindGrants>>[number];
