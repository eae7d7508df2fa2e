import { isDeepStrictEqual } from "node:util";
import type { Reader } from "@/lib/platform/db/database";
import { badRequest } from "@/lib/platform/errors";
import { type Actor, demand } from "@/lib/platform/operation/actor";
import { change } from "@/lib/platform/operation/change";
import { operation } from "@/lib/platform/operation/operation";
import { on } from "../access/named-resources";
import { handleSchema, saved } from "../field-schemas";
import { voidRequests } from "../review/void-requests";
import { listedAgents } from "./get-policy";
import { ANY_AGENT, type Policy, policyOf, policySchema } from "./policy";

export const setPolicy = operation({
  route: {
    method: "PUT",
    path: "/repositories/{name}/policy",
    summary: "Change a repository's review policy; a field that is left out stays",
  },
  input: policySchema.partial().extend({ name: handleSchema }).strict(),
  output: saved,
  permission: on("repository", "manage"),
  handler: ({ context, input, subject: { id } }) =>
    change(context, async (change) => {
      const { tx, audit } = change;
      const repository = await tx.repository.findUniqueOrThrow({ where: { id } });
      const before = policyOf(repository);
      const after: Policy = {
        protectedLabels: [...new Set(input.protectedLabels ?? before.protectedLabels)].sort(),
        requireApproved: input.requireApproved ?? before.requireApproved,
        requireTests: input.requireTests ?? before.requireTests,
        allowedAgents: Array.isArray(input.allowedAgents)
          ? await nextAgentIds(tx, context.actor, before, input.allowedAgents)
          : (input.allowedAgents ?? before.allowedAgents),
      };
      const { protectedLabels, requireApproved, requireTests, allowedAgents } = after;
      if (requireApproved && protectedLabels.length === 0) {
        throw badRequest("Requiring approved versions needs a protected label, or no version could be approved.");
      }
      if (requireTests && protectedLabels.length === 0) {
        throw badRequest("Requiring passing tests needs a protected label, since those are the labels that it gates.");
      }
      const fields = policySchema.keyof().options.filter((field) => !isDeepStrictEqual(before[field], after[field]));
      if (fields.length === 0) return { id, changed: false };

      await tx.repository.update({
        where: { id },
        data: {
          protectedLabels: JSON.stringify(protectedLabels),
          requireApproved,
          requireTests,
          allowedAgents: allowedAgents === ANY_AGENT ? null : JSON.stringify(allowedAgents),
        },
      });
      // Agents are recorded by ID, since the repository's readers may not see them.
      const changes = Object.fromEntries(
        fields.map((field) => [field, { before: before[field], after: after[field] }]),
      );
      audit({ action: "repository.policy_changed", subject: repository, changes });
      const unprotected = { skill: { repositoryId: id }, label: { notIn: protectedLabels } };
      await voidRequests(change, unprotected, "The label is no longer protected, and can be moved directly.");
      return { id, changed: true };
    }),
});

/** The named agents, and those already listed that the actor cannot see. */
async function nextAgentIds(db: Reader, actor: Actor, before: Policy, names: string[]): Promise<string[]> {
  const rows = await db.agent.findMany({ where: { name: { in: names } }, select: { id: true, name: true } });
  const byName = new Map(rows.map((agent) => [agent.name, agent]));
  const named = names.map((name) => demand(actor, "run", "agent", name, byName.get(name)));
  const { hidden } = await listedAgents(db, actor, before);
  return [...new Set([...named, ...hidden].map(({ id }) => id))].sort();
}
