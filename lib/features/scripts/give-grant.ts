import { mayBeScript } from "@/lib/engine/sandbox/script-language";
import { badRequest, conflict } from "@/lib/platform/errors";
import { newId } from "@/lib/platform/ids";
import { type Change, change } from "@/lib/platform/operation/change";
import type { Context } from "@/lib/platform/operation/context";
import { operation, workspaceAdmin } from "@/lib/platform/operation/operation";
import { refusalOfLiteral } from "@/lib/platform/outbound/guarded-agent";
import { DONE, done, handleSchema } from "../field-schemas";
import { onConfig } from "../integrations/find-integration";
import { refuseBlocked } from "../skills/block-version";
import { onSkill, skillRefInput } from "../skills/find-skill";
import { parseSkillRef } from "../skills/skill-ref";
import { filesOf } from "../skills/stored-version";
import { bareHostOf, hasPlainSecret, hostSchema, secretVariableSchema } from "./grant-names";

/** A label could move between reading a version and granting to it. */
const versionInput = skillRefInput.extend({
  ref: handleSchema.refine(
    (ref) => typeof parseSkillRef(ref).at === "number",
    "Name the version by its number, as in support/refunds@3",
  ),
});

const readSkill = onSkill("read");
type Target = Awaited<ReturnType<typeof readSkill.check>>;

export const allowScriptHost = operation({
  route: { method: "POST", path: "/skills/{ref}/scripts/hosts", summary: "Let one version's scripts reach a host" },
  input: versionInput.extend({ host: hostSchema.describe("`host` for ports 80 and 443, or `host:port`") }),
  output: done,
  permission: {
    name: workspaceAdmin.name,
    check: (context, input) => workspaceAdmin.check(context, input).then(() => readSkill.check(context, input)),
  },
  handler({ context, input: { host }, subject }) {
    const refusal = refusalOfLiteral(bareHostOf(host), true);
    if (refusal) throw badRequest(refusal.message);
    return change(context, (change) => storeGrant(context, change, subject, { kind: "host", name: host }, { host }));
  },
});

export const bindScriptSecret = operation({
  route: {
    method: "POST",
    path: "/skills/{ref}/scripts/secrets",
    summary: "Give one version's scripts a config's secret in a variable",
  },
  input: versionInput.extend({ variable: secretVariableSchema, integration: handleSchema, config: handleSchema }),
  output: done,
  permission: {
    name: "repository.read and config.manage",
    async check(context, { ref, integration, config: name }) {
      const target = await readSkill.check(context, { ref });
      return { target, config: (await onConfig("manage").check(context, { integration, name })).audited };
    },
  },
  handler: ({ context, input: { variable }, subject: { target, config } }) =>
    change(context, async (change) => {
      const { authType, sealedSecret } = await change.tx.integrationConfig.findUniqueOrThrow({
        where: { id: config.id },
      });
      if (!hasPlainSecret(authType) || !sealedSecret) {
        throw conflict(`${config.name} holds no token, header value or password that a script could be given.`);
      }
      const grant = { kind: "secret", name: variable, configId: config.id };
      return storeGrant(context, change, target, grant, { variable, config: config.name });
    }),
});

/** Granting the same again renews it, in the name of whoever does so. */
async function storeGrant(
  { actor }: Context,
  { tx, audit }: Change,
  { skill, version }: Target,
  { kind, name, configId }: { kind: string; name: string; configId?: string },
  detail: object,
) {
  if (!filesOf(version).some(mayBeScript)) throw conflict(`Version ${version.number} of ${skill.ref} has no scripts.`);
  await refuseBlocked(tx, skill, version.number);
  const key = { skillId: skill.id, digest: version.digest, kind, name };
  const existing = await tx.scriptGrant.findFirst({ where: key });
  if (existing?.configId && existing.configId !== configId) {
    throw conflict(`${name} already holds the secret of another config. Revoke that first.`);
  }
  await tx.scriptGrant.deleteMany({ where: key });
  await tx.scriptGrant.create({ data: { ...key, id: newId("sgr"), configId, grantedBy: actor.id } });
  audit({
    action: `skill.script_${kind}_granted`,
    subject: { id: skill.id, name: skill.ref },
    detail: { version: version.number, digest: version.digest, ...detail },
  });
  return DONE;
}
