import { z } from "zod";
import type { Reader } from "@/lib/platform/db/database";
import { conflict, notFound } from "@/lib/platform/errors";
import { newId } from "@/lib/platform/ids";
import { can, permissionsOn } from "@/lib/platform/operation/actor";
import { change } from "@/lib/platform/operation/change";
import type { Context } from "@/lib/platform/operation/context";
import { operation, signedIn } from "@/lib/platform/operation/operation";
import { nounOf, permissionsOfRole } from "@/lib/platform/operation/permission-table";
import { handleSchema, saved, textSchema } from "../field-schemas";
import { loadGrantees, rolesOn } from "./grantees";
import { coversRole, defaultRole, kindSchema } from "./roles";
import { demandRole, sees, type Thing, targetsOf, thingSchema, unsafeFindThing } from "./things";

export const requestStatusSchema = z.enum(["pending", "granted", "declined"]);
export type RequestStatus = z.infer<typeof requestStatusSchema>;

/** By name, since that is all that an agent's card knows of what is not shared. */
const namedInput = z.object({ kind: kindSchema, name: handleSchema.describe("For a config, `integration/config`") });

export const whoCanFix = operation({
  route: { method: "GET", path: "/access-requests/managers", summary: "Who to ask for access to a thing" },
  input: namedInput,
  output: z.object({
    /** Null both when it does not exist and when the caller may not know of it. */
    thing: thingSchema
      .extend({
        managers: z.array(z.object({ name: z.string(), isTeam: z.boolean() })),
        permissions: z.array(z.string()),
        lastRequest: z.object({ role: z.string(), status: requestStatusSchema }).nullable(),
      })
      .nullable(),
  }),
  permission: signedIn,
  async handler({ context, input }) {
    const { db, actor } = context;
    const thing = await findKnownThing(context, input);
    if (!thing) return { thing: null };
    const where = { resourceId: thing.id, requesterId: actor.id };
    const last = await db.accessRequest.findFirst({ where, orderBy: { createdAt: "desc" } });
    return {
      thing: {
        ...thing,
        managers: await managersOf(db, thing),
        permissions: permissionsOn(actor, thing.kind, thing.id),
        lastRequest: last && { role: last.role, status: last.status as RequestStatus },
      },
    };
  },
});

export const requestAccess = operation({
  route: { method: "POST", path: "/access-requests", summary: "Ask a thing's managers for a role" },
  input: namedInput.extend({ role: handleSchema.optional(), message: textSchema(1000).default("") }),
  output: saved,
  permission: {
    name: "any role on the thing, or test on an agent that uses it",
    async check(context, input) {
      const thing = await findKnownThing(context, input);
      if (!thing) throw notFound(`There is no ${nounOf(input.kind)} "${input.name}".`);
      return thing;
    },
  },
  async handler({ context, input: { kind, role = defaultRole(kind), message }, subject: thing }) {
    demandRole(kind, role);
    if (coversRole(permissionsOn(context.actor, kind, thing.id), kind, role)) {
      throw conflict(`You already have all that the ${role} role gives on the ${nounOf(kind)} "${thing.name}".`);
    }
    return change(context, async ({ tx, audit }) => {
      const where = { kind, resourceId: thing.id, requesterId: context.actor.id, status: "pending" };
      const waiting = await tx.accessRequest.findFirst({ where });
      if (waiting?.role === role && waiting.message === message) return { id: waiting.id, changed: false };
      // A new ID, so that a manager who is looking at the old request cannot grant a role that they never saw.
      await tx.accessRequest.deleteMany({ where });
      const { id } = await tx.accessRequest.create({ data: { ...where, id: newId("req"), role, message } });
      audit({ action: "access.requested", subject: thing, detail: { kind, role } });
      return { id, changed: true };
    });
  },
});

/** One that the actor sees, or that an agent they may test refers to. */
async function findKnownThing({ db, actor }: Context, { kind, name }: z.infer<typeof namedInput>) {
  const thing = await unsafeFindThing(db, kind, { name });
  if (!thing || sees(actor, thing)) return thing;
  const uses = await db.agentUse.findMany({ where: { target: { in: await targetsOf(db, thing) } } });
  return uses.some(({ agentId }) => can(actor, "test", "agent", agentId)) ? thing : undefined;
}

/** Those who can answer a request. Where the thing has none of its own, the workspace's admins. */
async function managersOf(db: Reader, { kind, id }: Thing) {
  const managing = [...(await rolesOn(db, id))].filter(([, role]) => permissionsOfRole(kind, role).includes("manage"));
  const grantees = await loadGrantees(
    db,
    managing.map(([grantee]) => grantee),
  );
  const own = [...grantees.values()].filter(({ type, active, members }) => (type === "user" && active) || members);
  if (own.length > 0) return own.map(({ name, type }) => ({ name, isTeam: type === "team" }));
  const where = { isAdmin: true, active: true, handle: { startsWith: "user:" } };
  return (await db.user.findMany({ where, orderBy: { name: "asc" } })).map(({ name }) => ({ name, isTeam: false }));
}
