import { z } from "zod";
import { operation } from "@/lib/platform/operation/operation";
import { on } from "../access/named-resources";
import { handleSchema, itemsOf } from "../field-schemas";
import { parseDefinition } from "./agent-definition";
import { findRelease, findReplacedRelease, releaseInput } from "./find-release";
import { diffDefinitions, releaseDiffSchema } from "./release-diff";
import { visibleNames } from "./visible-names";

const PAGE = 50;

export const listReleases = operation({
  route: { method: "GET", path: "/agents/{name}/releases", summary: "An agent's releases and rollbacks, newest first" },
  input: z.object({
    name: handleSchema,
    cursor: z
      .string()
      .regex(/^\d{1,9}$/, "Must be the nextCursor of a page")
      .transform(Number)
      .optional(),
  }),
  output: itemsOf(
    z.object({
      seq: z.number(),
      cause: z.string().describe("`release` or `rollback`"),
      release: z.number(),
      from: z.number().nullable(),
      message: z.string(),
      actor: z.string(),
      at: z.string(),
    }),
  ).extend({ live: z.number().nullable(), nextCursor: z.string().nullable() }),
  permission: on("agent", "test"),
  async handler({ context: { db }, input, subject: { id: agentId, liveRelease } }) {
    const moves = await db.releaseMove.findMany({
      where: { agentId, seq: { lt: input.cursor } },
      orderBy: { seq: "desc" },
      take: PAGE + 1,
    });
    const page = moves.slice(0, PAGE);
    const releases = await db.release.findMany({
      where: { agentId, number: { in: page.map(({ toNumber }) => toNumber) } },
      select: { number: true, message: true },
    });
    const messages = new Map(releases.map(({ number, message }) => [number, message]));
    return {
      live: liveRelease,
      items: page.map(({ toNumber, fromNumber, at, ...move }) => ({
        ...move,
        release: toNumber,
        from: fromNumber,
        message: (move.cause === "release" && messages.get(toNumber)) || "",
        at: at.toISOString(),
      })),
      nextCursor: moves.length > PAGE ? String(page.at(-1)?.seq) : null,
    };
  },
});

export const getRelease = operation({
  route: {
    method: "GET",
    path: "/agents/{name}/releases/{number}",
    summary: "What a release holds, and what it changed",
  },
  input: releaseInput,
  output: z.object({
    number: z.number(),
    message: z.string(),
    author: z.string(),
    createdAt: z.string(),
    replaced: z.number().nullable().describe("The release that was live before it, which `diff` starts from"),
    diff: releaseDiffSchema,
    contents: releaseDiffSchema,
  }),
  permission: on("agent", "test"),
  async handler({ context, input, subject: agent }) {
    const release = await findRelease(context.db, agent, input.number);
    const replaced = await findReplacedRelease(context.db, agent, input.number);
    const [before, after] = [replaced && parseDefinition(replaced.definition), parseDefinition(release.definition)];
    const names = await visibleNames(context, agent, [before ?? [], after].flat());
    return {
      ...release,
      createdAt: release.createdAt.toISOString(),
      replaced: replaced?.number ?? null,
      diff: diffDefinitions(names, before, after),
      contents: diffDefinitions(names, null, after),
    };
  },
});
