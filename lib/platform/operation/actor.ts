import type { Reader } from "../db/database";
import { forbidden, notFound } from "../errors";
import {
  creatorRole,
  leastRoleWith,
  nounOf,
  type Permission,
  permissionsOfRole,
  type ResourceKind,
} from "./permission-table";

export const EVERYONE = "everyone";

export interface Actor {
  id: string;
  /** `user:EMAIL` or `service:NAME` */
  handle: string;
  name: string;
  isAdmin: boolean;
  /** By resource ID, from their own grants, their teams' and everyone's. */
  roles: Map<string, string[]>;
}

/** Null for someone who is deactivated. */
export async function loadActor(db: Reader, id: string): Promise<Actor | null> {
  const user = await db.user.findUnique({ where: { id }, include: { teams: true } });
  if (!user?.active) return null;
  const grantees = [id, EVERYONE, ...user.teams.map(({ teamId }) => teamId)];
  const roles = new Map<string, string[]>();
  for (const grant of user.isAdmin ? [] : await db.grant.findMany({ where: { grantee: { in: grantees } } })) {
    roles.set(grant.resourceId, [...(roles.get(grant.resourceId) ?? []), grant.role]);
  }
  return { id, handle: user.handle, name: user.name, isAdmin: user.isAdmin, roles };
}

export function permissionsOn<Kind extends ResourceKind>(actor: Actor, kind: Kind, id: string): Permission<Kind>[] {
  const roles = actor.isAdmin ? [creatorRole(kind)] : (actor.roles.get(id) ?? []);
  return [...new Set(roles.flatMap((role) => permissionsOfRole(kind, role)))];
}

export function can<Kind extends ResourceKind>(
  actor: Actor,
  permission: Permission<Kind>,
  kind: Kind,
  id: string,
): boolean {
  return actor.isAdmin || permissionsOn(actor, kind, id).includes(permission);
}

/** A filter on an ID column. Every role lets its holder see the thing. */
export function visibleTo(actor: Actor): { in: string[] } | undefined {
  return actor.isAdmin ? undefined : { in: [...actor.roles.keys()] };
}

/** What the actor has no role on is answered exactly as what does not exist. */
export function demand<Kind extends ResourceKind, Row extends { id: string }>(
  actor: Actor,
  permission: Permission<Kind>,
  kind: Kind,
  name: string,
  row: Row | null | undefined,
): Row {
  if (!row || permissionsOn(actor, kind, row.id).length === 0) throw notFound(`There is no ${nounOf(kind)} "${name}".`);
  if (can(actor, permission, kind, row.id)) return row;
  throw missingPermission(permission, kind, name);
}

export function missingPermission<Kind extends ResourceKind>(permission: Permission<Kind>, kind: Kind, name: string) {
  const role = leastRoleWith(kind, permission);
  return forbidden(
    `You need the "${permission}" permission on the ${nounOf(kind)} "${name}". The ${role} role gives it.`,
  );
}
