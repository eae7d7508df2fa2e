import { badRequest, conflict } from "@/lib/platform/errors";
import { type Actor, loadActor, permissionsOn } from "@/lib/platform/operation/actor";
import type { Change } from "@/lib/platform/operation/change";
import { creatorRole, nounOf } from "@/lib/platform/operation/permission-table";
import { loadGrantees, rolesOn } from "./grantees";
import { coversRole } from "./roles";
import { demandRole, type Thing, unsafeFindThing } from "./things";

/** Gives each grantee the role beside its ID, or takes its grant away for null. Others keep what they have. */
export async function storeGrants(change: Change, actor: Actor, thing: Thing, wanted: Map<string, string | null>) {
  const { tx, audit } = change;
  const { kind, id } = thing;
  // It may have been deleted, or handed over, since the permission was checked.
  const current = await unsafeFindThing(tx, kind, { id });
  if (!current) throw conflict(`The ${nounOf(kind)} "${thing.name}" has just been deleted.`);
  const before = await rolesOn(tx, id);
  const changed = [...wanted].filter(([grantee, role]) => role !== (before.get(grantee) ?? null));
  if (changed.length === 0) return { id, changed: false };

  const ids = changed.map(([grantee]) => grantee);
  const grantees = await loadGrantees(tx, ids);
  const changes = changed.map(([granteeId, after]) => {
    const { to = granteeId, name, active } = grantees.get(granteeId) ?? {};
    if (after !== null) demandRole(kind, after);
    if (granteeId === current.creatorId) {
      if (after !== creatorRole(kind))
        throw conflict(`${name} created this ${nounOf(kind)}, and stays its ${creatorRole(kind)}.`);
    } else if (after !== null && !active) throw badRequest(`${name} is deactivated, and cannot be given a role.`);
    return [to, { before: before.get(granteeId) ?? null, after }];
  });
  await tx.grant.deleteMany({ where: { resourceId: id, grantee: { in: ids } } });
  await tx.grant.createMany({
    data: changed.flatMap(([grantee, role]) => (role === null ? [] : { kind, resourceId: id, grantee, role })),
  });
  audit({ action: `${kind}.shared`, subject: thing, changes: Object.fromEntries(changes) });
  await closeMetRequests(change, actor, thing);
  return { id, changed: true };
}

/** A request that a grant has met, such as one to the requester's team, leaves the inbox. */
export async function closeMetRequests({ tx, audit }: Change, actor: Actor, thing: Thing): Promise<void> {
  const { kind, id: resourceId } = thing;
  for (const { id, requesterId, role } of await tx.accessRequest.findMany({
    where: { resourceId, status: "pending" },
  })) {
    const requester = await loadActor(tx, requesterId);
    if (!requester || !coversRole(permissionsOn(requester, kind, resourceId), kind, role)) continue;
    await tx.accessRequest.update({ where: { id }, data: { status: "granted", decidedBy: actor.name } });
    audit({ action: "access.request_granted", subject: thing, detail: { requester: requester.handle, role } });
  }
}
