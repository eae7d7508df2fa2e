import { z } from "zod";
import type { Transaction } from "@/lib/platform/db/database";
import { conflict } from "@/lib/platform/errors";
import { type Actor, demand } from "@/lib/platform/operation/actor";
import type { Change } from "@/lib/platform/operation/change";
import type { Guard } from "@/lib/platform/operation/operation";
import {
  creatorRole,
  nounOf,
  type Permission,
  permissionsOfRole,
  type ResourceKind,
} from "@/lib/platform/operation/permission-table";

type NamedKind = "repository" | "agent" | "model";
type RowOf<Kind extends NamedKind> = Awaited<ReturnType<Transaction[Kind]["findUniqueOrThrow"]>> & { id: string };

/** Guards an operation on the repository, agent or model that `input.name` names. */
export function on<Kind extends NamedKind>(
  kind: Kind,
  permission: Permission<Kind>,
): Guard<{ name: string }, RowOf<Kind>> {
  return {
    name: `${kind}.${permission}`,
    async check({ db, actor, cached }, { name }) {
      const table = db[kind] as unknown as { findUnique(query: object): Promise<RowOf<Kind> | null> };
      const row = await cached(`${kind}:${name}`, () => table.findUnique({ where: { name } }));
      return demand(actor, permission, kind, name, row);
    },
  };
}

export function permissionsSchema<Kind extends ResourceKind>(kind: Kind) {
  return z.array(z.enum(permissionsOfRole(kind, creatorRole(kind))));
}

export function refuseTakenName(kind: ResourceKind, name: string, existing: unknown): void {
  if (existing) throw conflict(`The ${nounOf(kind)} name "${name}" is taken. Choose another.`);
}

/** Whatever is made is private to its creator until it is shared. */
export async function recordCreation(
  { tx, audit }: Change,
  creator: Actor,
  kind: ResourceKind,
  subject: { id: string; name: string },
) {
  await tx.grant.create({ data: { kind, resourceId: subject.id, grantee: creator.id, role: creatorRole(kind) } });
  audit({ action: `${kind}.created`, subject });
  return { id: subject.id, changed: true };
}

export async function recordDeletion({ tx, audit }: Change, kind: ResourceKind, subject: { id: string; name: string }) {
  await tx.grant.deleteMany({ where: { resourceId: subject.id } });
  await tx.accessRequest.deleteMany({ where: { resourceId: subject.id } });
  audit({ action: `${kind}.deleted`, subject });
}

const UNRECORDED = /^(sealed|document$|tools$|warnings$)/;

/** Secrets and whole documents are recorded only as being there or not. An address loses its query, which may hold a key. */
function recorded(field: string, value: unknown): unknown {
  if (UNRECORDED.test(field)) return value === null ? null : "(not recorded)";
  return /url$/i.test(field) && typeof value === "string" ? value.replace(/[?#].*/s, "?…") : value;
}

export function recordUpdate<Row extends object>(
  { audit }: Change,
  kind: ResourceKind,
  subject: { id: string; name: string },
  before: Row,
  after: Partial<Row>,
) {
  const fields = (Object.keys(after) as (keyof Row & string)[]).filter((field) => after[field] !== before[field]);
  const changes = fields.map((field) => [
    field,
    { before: recorded(field, before[field]), after: recorded(field, after[field]) },
  ]);
  if (fields.length > 0) audit({ action: `${kind}.updated`, subject, changes: Object.fromEntries(changes) });
  return { id: subject.id, changed: fields.length > 0 };
}
