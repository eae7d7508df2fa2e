import { z } from "zod";
import { mayBeScript } from "@/lib/engine/sandbox/script-language";
import { type Actor, can } from "@/lib/platform/operation/actor";
import { operation, workspaceAdmin } from "@/lib/platform/operation/operation";
import { itemsOf, noInput } from "../field-schemas";
import { onSkill, skillRefInput } from "../skills/find-skill";
import { filesOf } from "../skills/stored-version";
import { backEndSchema } from "./change-settings";
import { type FoundGrant, unsafeFindGrants } from "./find-grants";
import { grantKindSchema } from "./grant-names";
import { mayRevoke } from "./revoke-grant";
import { Scripts } from "./scripts";

const grantSchema = z.object({
  id: z.string(),
  skill: z.object({ repository: z.string(), name: z.string() }),
  version: z.number().describe("The newest version with the content that it was given to"),
  kind: grantKindSchema,
  name: z.string().describe("The host, or the variable"),
  config: z.string().nullable().describe("`integration/name`, for those who may use that config"),
  grantedBy: z.string(),
  grantedAt: z.string(),
  suspended: z.string().nullable().describe("Why it has no effect now"),
  mayGrant: z.boolean(),
  mayRevoke: z.boolean(),
});

function describeGrant(actor: Actor, grant: FoundGrant): z.infer<typeof grantSchema> {
  const { id, name, skill, config, suspended } = grant;
  return {
    ...{ id, name, suspended },
    skill: { repository: skill.repository.name, name: skill.name },
    version: grant.versions.at(-1) ?? 0,
    kind: grantKindSchema.parse(grant.kind),
    config: config && can(actor, "use", "config", config.id) ? `${config.integration.name}/${config.name}` : null,
    grantedBy: grant.giver,
    grantedAt: grant.createdAt.toISOString(),
    mayGrant: config ? can(actor, "manage", "config", config.id) : actor.isAdmin,
    mayRevoke: mayRevoke(actor, skill, grant),
  };
}

export const getSkillScripts = operation({
  route: {
    method: "GET",
    path: "/skills/{ref}/scripts",
    summary: "List a version's scripts, and what they are granted",
  },
  input: skillRefInput,
  output: z.object({
    backEnd: backEndSchema,
    scripts: z.array(z.string()),
    grants: z.array(grantSchema),
    earlier: z.array(grantSchema).describe("What the nearest earlier version with grants has, and this one lacks"),
  }),
  permission: onSkill("read"),
  async handler({ context, subject: { skill, version } }) {
    const all = await unsafeFindGrants(context, { skillId: skill.id });
    const own = all.filter(({ digest }) => digest === version.digest);
    const others = all.filter(({ digest }) => digest !== version.digest);
    const nearest = Math.max(...others.flatMap(({ versions }) => versions.filter((number) => number < version.number)));
    const earlier = others.filter(
      ({ versions, kind, name }) =>
        versions.includes(nearest) && !own.some((grant) => grant.kind === kind && grant.name === name),
    );
    return {
      backEnd: (await context.platform.service(Scripts).status()).backEnd,
      scripts: filesOf(version).flatMap((file) => (mayBeScript(file) ? file.path : [])),
      grants: own.map((grant) => ({ ...describeGrant(context.actor, grant), version: version.number })),
      earlier: earlier.map((grant) => ({ ...describeGrant(context.actor, grant), version: nearest })),
    };
  },
});

export const listScriptGrants = operation({
  route: { method: "GET", path: "/settings/scripts/grants", summary: "List every host and secret granted to scripts" },
  input: noInput,
  output: itemsOf(grantSchema),
  permission: workspaceAdmin,
  async handler({ context }) {
    const items = (await unsafeFindGrants(context, {})).map((grant) => describeGrant(context.actor, grant));
    const ref = ({ skill }: (typeof items)[number]) => `${skill.repository}/${skill.name}`;
    return { items: items.sort((a, b) => ref(a).localeCompare(ref(b)) || b.version - a.version) };
  },
});
