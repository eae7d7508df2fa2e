import { z } from "zod";
import type { Reader } from "@/lib/platform/db/database";
import type { AgentRow } from "@/lib/platform/db/rows";
import { conflict } from "@/lib/platform/errors";
import type { Actor } from "@/lib/platform/operation/actor";
import { type Change, change } from "@/lib/platform/operation/change";
import { operation } from "@/lib/platform/operation/operation";
import { hashToken } from "@/lib/platform/secrets";
import { on } from "../access/named-resources";
import { handleSchema, textSchema } from "../field-schemas";
import { parseDefinition } from "./agent-definition";
import { findLiveRelease } from "./find-release";
import { causesOf, makeLive, resolveCandidate } from "./make-live";
import { problemSchema } from "./problems";
import { diffDefinitions, releaseDiffSchema } from "./release-diff";
import { isLive, type ResolvedAgent, snapshotOf } from "./resolve-agent";
import { visibleNames } from "./visible-names";

export const previewRelease = operation({
  route: {
    method: "GET",
    path: "/agents/{name}/release-preview",
    summary: "What releasing the draft would change, and what stands in its way",
  },
  input: z.object({ name: handleSchema }),
  output: z.object({
    revision: z.number(),
    digest: z.string(),
    live: z.number().nullable(),
    unchanged: z.boolean(),
    requireTests: z.boolean(),
    problems: z.array(problemSchema),
    diff: releaseDiffSchema,
  }),
  permission: on("agent", "edit"),
  async handler({ context, subject: agent }) {
    const { draft, snapshot, digest, unchanged } = await planRelease(context.db, context.actor, agent);
    const live = await findLiveRelease(context.db, agent);
    const [before, after] = [live && parseDefinition(live.definition), parseDefinition(snapshot.definition)];
    const names = await visibleNames(context, agent, [before ?? [], after].flat());
    const diff = diffDefinitions(names, before, after);
    return {
      revision: agent.draftRevision,
      digest,
      live: agent.liveRelease,
      unchanged,
      requireTests: agent.requireTests,
      problems: draft.problems,
      diff,
    };
  },
});

export const releaseAgent = operation({
  route: { method: "POST", path: "/agents/{name}/releases", summary: "Make the draft live" },
  input: z.object({
    name: handleSchema,
    message: textSchema(1000).trim().optional(),
    revision: z.number().optional().describe("Refuse unless the draft is still at this revision"),
    digest: handleSchema.optional().describe("From the preview. Refuse unless all that it showed still holds"),
  }),
  output: z.object({ release: z.number(), unchanged: z.boolean() }),
  permission: on("agent", "edit"),
  handler: ({ context, input, subject: { id } }) =>
    change(context, async (change) => {
      const agent = await change.tx.agent.findUniqueOrThrow({ where: { id } });
      if (input.revision !== undefined && input.revision !== agent.draftRevision) {
        throw conflict("The draft has changed since you looked at it. Look again, then release.");
      }
      const { draft, digest, unchanged } = await planRelease(change.tx, context.actor, agent);
      if (draft.problems.length > 0) throw conflict(`"${agent.name}" cannot be released. ${causesOf(draft.problems)}`);
      if (input.digest !== undefined && input.digest !== digest) {
        throw conflict(
          "A skill's version, a model, a config, a knowledge source or the live release has changed since you looked. Look again, then release.",
        );
      }
      if (agent.liveRelease && unchanged) return { release: agent.liveRelease, unchanged };
      return { release: await storeRelease(change, context.actor, agent, draft, input.message), unchanged };
    }),
});

async function planRelease(db: Reader, actor: Actor, agent: AgentRow) {
  const draft = await resolveCandidate(db, actor, agent, parseDefinition(agent.draft));
  const snapshot = snapshotOf(draft);
  const digest = hashToken(JSON.stringify([agent.liveRelease, snapshot]));
  return { draft, snapshot, digest, unchanged: await isLive(db, agent, draft) };
}

export async function storeRelease(
  change: Change,
  author: Actor,
  agent: AgentRow,
  resolved: ResolvedAgent,
  message = "",
) {
  const agentId = agent.id;
  const number = (await change.tx.release.count({ where: { agentId } })) + 1;
  const release = await change.tx.release.create({
    data: { ...snapshotOf(resolved), agentId, number, message, author: author.name, authorId: author.id },
  });
  await makeLive(change, author, agent, release, "release");
  return number;
}
