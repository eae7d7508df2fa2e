import { forbidden } from "@/lib/platform/errors";
import { type Actor, can } from "@/lib/platform/operation/actor";
import { change } from "@/lib/platform/operation/change";
import { operation } from "@/lib/platform/operation/operation";
import { handleSchema, saved } from "../field-schemas";
import { onSkill, skillRefInput } from "../skills/find-skill";
import { grantKindSchema, hostSchema } from "./grant-names";

/** Taking away is safe, so the repository's admins may too. */
export function mayRevoke(actor: Actor, skill: { repositoryId: string }, grant: { configId: string | null } | null) {
  if (can(actor, "manage", "repository", skill.repositoryId)) return true;
  return grant?.configId ? can(actor, "manage", "config", grant.configId) : false;
}

export const revokeScriptGrant = operation({
  route: {
    method: "DELETE",
    path: "/skills/{ref}/scripts/grants/{kind}/{name}",
    summary: "Take a host or a secret from a version's scripts",
  },
  input: skillRefInput.extend({ kind: grantKindSchema, name: handleSchema }),
  output: saved.omit({ id: true }),
  permission: {
    name: "repository.manage, or config.manage for a secret",
    async check(context, { ref, kind, name: written }) {
      const { skill, version } = await onSkill("read").check(context, { ref });
      const name = (kind === "host" && hostSchema.safeParse(written).data) || written;
      const where = { skillId: skill.id, digest: version.digest, kind, name };
      const grant = await context.db.scriptGrant.findFirst({ where });
      if (mayRevoke(context.actor, skill, grant))
        return { skill, version, where: { ...where, configId: grant?.configId } };
      throw forbidden("Only an admin of the repository, or a manager of the secret's config, can revoke this.");
    },
  },
  handler: ({ context, subject: { skill, version, where } }) =>
    change(context, async ({ tx, audit }) => {
      const changed = (await tx.scriptGrant.deleteMany({ where })).count > 0;
      const detail = { version: version.number, [where.kind === "host" ? "host" : "variable"]: where.name };
      if (changed)
        audit({ action: `skill.script_${where.kind}_revoked`, subject: { id: skill.id, name: skill.ref }, detail });
      return { changed };
    }),
});
