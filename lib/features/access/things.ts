import { z } from "zod";
import type { Reader } from "@/lib/platform/db/database";
import { badRequest, notFound } from "@/lib/platform/errors";
import { type Actor, demand, missingPermission, permissionsOn } from "@/lib/platform/operation/actor";
import type { Guard } from "@/lib/platform/operation/operation";
import { nounOf, type ResourceKind, rolesOf } from "@/lib/platform/operation/permission-table";
import { configTarget, integrationTarget, modelTarget } from "../agents/agent-uses";
import { wholeOf } from "../agents/whole-repository";
import { handleSchema } from "../field-schemas";
import { knowledgeTarget } from "../knowledge/knowledge-target";
import { kindSchema } from "./roles";

export const thingInput = z.object({ kind: kindSchema, id: handleSchema });
export const thingSchema = z.object({ kind: kindSchema, id: z.string(), name: z.string() });

/** Anything that has grants. A config's name is `integration/config`. */
export type Thing = z.infer<typeof thingSchema> & { creatorId: string | null };

type Filter = { id?: string | { in: string[] }; name?: string };

const select = { id: true, name: true, creatorId: true } as const;

async function unsafeFindRows(db: Reader, kind: ResourceKind, where: Filter) {
  switch (kind) {
    case "repository":
      return db.repository.findMany({ where, select });
    case "agent":
      return db.agent.findMany({ where: { ...where, trialOfId: null }, select });
    case "model":
      return db.model.findMany({ where, select });
    case "knowledge":
      return db.knowledgeSource.findMany({ where, select });
    case "integration":
      return db.integration.findMany({ where, select });
    case "config": {
      const [integration, ...rest] = where.name?.split("/") ?? [];
      const configs = await db.integrationConfig.findMany({
        where: integration === undefined ? where : { name: rest.join("/"), integration: { name: integration } },
        select: { ...select, integration: { select: { name: true } } },
      });
      return configs.map(({ integration, ...config }) => ({ ...config, name: `${integration.name}/${config.name}` }));
    }
  }
}

export async function unsafeFindThing(db: Reader, kind: ResourceKind, where: Filter): Promise<Thing | undefined> {
  const [row] = await unsafeFindRows(db, kind, where);
  return row && { ...row, kind };
}

/** The things that grants or requests are on, by ID. */
export async function unsafeFindThings(db: Reader, rows: { kind: string; resourceId: string }[]) {
  const things = new Map<string, Thing>();
  for (const kind of kindSchema.options) {
    const ids = [...new Set(rows.flatMap((row) => (row.kind === kind ? row.resourceId : [])))];
    const found = ids.length > 0 ? await unsafeFindRows(db, kind, { id: { in: ids } }) : [];
    for (const row of found.sort((a, b) => a.name.localeCompare(b.name))) things.set(row.id, { ...row, kind });
  }
  return things;
}

/** Everyone sees integrations, since skills name them. */
export function sees(actor: Actor, { kind, id }: Thing): boolean {
  return kind === "integration" || permissionsOn(actor, kind, id).length > 0;
}

export const seeThing: Guard<z.infer<typeof thingInput>, Thing> = {
  name: "any role on the thing",
  async check({ db, actor }, { kind, id }) {
    const thing = await unsafeFindThing(db, kind, { id });
    if (!thing || !sees(actor, thing)) throw notFound(`There is no ${nounOf(kind)} "${id}".`);
    return thing;
  },
};

export const manageThing: typeof seeThing = {
  name: "manage on the thing",
  async check(context, input) {
    const thing = await seeThing.check(context, input);
    const { kind, id, name } = thing;
    if (permissionsOn(context.actor, kind, id).length === 0) throw missingPermission("manage", kind, name);
    return demand(context.actor, "manage", kind, name, thing);
  },
};

export function demandRole(kind: ResourceKind, role: string): void {
  const roles: string[] = rolesOf(kind);
  if (!roles.includes(role)) throw badRequest(`"${role}" is not a ${nounOf(kind)} role. Use ${roles.join(", ")}.`);
}

/** How agents' uses name the thing. */
export async function targetsOf(db: Reader, { kind, id, name }: Thing): Promise<string[]> {
  const [integration = "", config = ""] = name.split("/");
  switch (kind) {
    case "repository":
      return [
        wholeOf(id),
        ...(await db.skill.findMany({ where: { repositoryId: id }, select: { id: true } })).map(({ id }) => id),
      ];
    case "model":
      return [modelTarget(name)];
    case "config":
      return [configTarget(integration, config)];
    case "knowledge":
      return [knowledgeTarget(name)];
    case "integration":
      return [integrationTarget(name)];
    case "agent":
      return [];
  }
}
