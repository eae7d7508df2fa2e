import { z } from "zod";
import type { Reader } from "@/lib/platform/db/database";
import type { UserRow } from "@/lib/platform/db/rows";
import { badRequest } from "@/lib/platform/errors";
import type { Change } from "@/lib/platform/operation/change";
import { operation, workspaceAdmin } from "@/lib/platform/operation/operation";
import { creatorRole } from "@/lib/platform/operation/permission-table";
import { handleSchema } from "../field-schemas";
import { findAccount, isPerson } from "./accounts";
import { findThings, thingSchema } from "./find-things";

export const getHoldings = operation({
  route: { method: "GET", path: "/people/{id}/holdings", summary: "What deactivating someone would hand over" },
  input: z.object({ id: handleSchema }),
  output: z.object({
    owned: z.array(thingSchema),
    /** The agents whose draft they last edited, which reaches what they may use. */
    drafts: z.array(z.string()),
  }),
  permission: workspaceAdmin,
  handler: async ({ context: { db }, input }) => holdingsOf(db, await findAccount(db, input.id)),
});

async function holdingsOf(db: Reader, { id }: UserRow) {
  const edited = await db.agent.findMany({ where: { draftEditorId: id, trialOfId: null }, select: { name: true } });
  return { owned: await findThings(db, { creatorId: id }), drafts: edited.map(({ name }) => name) };
}

export async function handOver({ tx, audit }: Change, leaver: UserRow, heirId: string | undefined): Promise<void> {
  const trials = { where: { creatorId: leaver.id, trialOfId: { not: null } } };
  for (const { id } of await tx.agent.findMany(trials)) await tx.grant.deleteMany({ where: { resourceId: id } });
  await tx.agent.deleteMany(trials);

  const { owned, drafts } = await holdingsOf(tx, leaver);
  if (owned.length + drafts.length === 0) return;
  const heir = heirId && heirId !== leaver.id ? await tx.user.findUnique({ where: { id: heirId } }) : null;
  if (!heir?.active || !isPerson(heir)) {
    throw badRequest(`Choose another active person to take over what ${leaver.name} owns.`);
  }
  for (const { kind, ...subject } of owned) {
    await tx.grant.deleteMany({ where: { resourceId: subject.id, grantee: { in: [leaver.id, heir.id] } } });
    await tx.grant.create({ data: { kind, resourceId: subject.id, grantee: heir.id, role: creatorRole(kind) } });
    audit({
      action: `${kind}.handed_over`,
      subject,
      changes: { owner: { before: leaver.handle, after: heir.handle } },
    });
  }
  const ownership = { where: { creatorId: leaver.id }, data: { creatorId: heir.id } };
  await tx.repository.updateMany(ownership);
  await tx.agent.updateMany(ownership);
  await tx.model.updateMany(ownership);
  await tx.integration.updateMany(ownership);
  await tx.integrationConfig.updateMany(ownership);
  await tx.knowledgeSource.updateMany(ownership);
  await tx.agent.updateMany({ where: { draftEditorId: leaver.id }, data: { draftEditorId: heir.id } });
}
