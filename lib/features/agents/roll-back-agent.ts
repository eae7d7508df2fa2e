import { z } from "zod";
import type { AgentRow } from "@/lib/platform/db/rows";
import { conflict } from "@/lib/platform/errors";
import { change } from "@/lib/platform/operation/change";
import type { Context } from "@/lib/platform/operation/context";
import { operation } from "@/lib/platform/operation/operation";
import { on } from "../access/named-resources";
import { handleSchema, versionNumberSchema } from "../field-schemas";
import { parseDefinition } from "./agent-definition";
import { findLiveRelease, findRelease, findReplacedRelease } from "./find-release";
import { causesOf, makeLive, resolveUngated } from "./make-live";
import { type Problem, problemSchema } from "./problems";
import { diffDefinitions, releaseDiffSchema } from "./release-diff";
import { resolveDefinition } from "./resolve-agent";
import { visibleNames } from "./visible-names";

const rollbackInput = z.object({
  name: handleSchema,
  to: versionNumberSchema.optional().describe("Any release. By default, the one that the live release replaced"),
});

export const previewRollback = operation({
  route: {
    method: "GET",
    path: "/agents/{name}/rollback-preview",
    summary: "What making another release live would change, and what stands in its way",
  },
  input: rollbackInput,
  output: z.object({
    from: z.number(),
    to: z.number(),
    problems: z.array(problemSchema),
    warnings: z.array(problemSchema).describe("Problems that the live release has too, which stop nothing"),
    diff: releaseDiffSchema,
  }),
  permission: on("agent", "edit"),
  async handler({ context, input, subject: agent }) {
    const { live, target, diff, ...found } = await planRollback(context, agent, input.to);
    return { ...found, from: live.number, to: target.number, diff: diff() };
  },
});

export const rollBackAgent = operation({
  route: {
    method: "POST",
    path: "/agents/{name}/rollback",
    summary: "Make another release live, from the next run on",
  },
  input: rollbackInput.extend({
    from: versionNumberSchema.optional().describe("Refuse unless this release is still the live one"),
  }),
  output: z.object({ release: z.number(), from: z.number(), unchanged: z.boolean() }),
  permission: on("agent", "edit"),
  handler: ({ context: { actor }, context, input, subject: { id } }) =>
    change(context, async (change) => {
      const agent = await change.tx.agent.findUniqueOrThrow({ where: { id } });
      const { live, target, problems } = await planRollback({ db: change.tx, actor }, agent, input.to);
      if (input.from !== undefined && input.from !== live.number) {
        throw conflict(`Release ${live.number} has gone live since you looked. Look again, then roll back.`);
      }
      const outcome = { release: target.number, from: live.number, unchanged: target.number === live.number };
      if (outcome.unchanged) return outcome;
      if (problems.length > 0) throw conflict(`Release ${target.number} cannot go live. ${causesOf(problems)}`);
      await makeLive(change, actor, agent, target, "rollback");
      return outcome;
    }),
});

async function planRollback({ db, actor }: Pick<Context, "db" | "actor">, agent: AgentRow, to?: number) {
  const live = await findLiveRelease(db, agent);
  if (!live) throw conflict(`"${agent.name}" has no release yet.`);
  const target = await (to === undefined ? findReplacedRelease(db, agent, live.number) : findRelease(db, agent, to));
  if (!target) throw conflict(`"${agent.name}" has no release before release ${live.number}.`);
  const [before, after] = [parseDefinition(live.definition), parseDefinition(target.definition)];
  const names = await visibleNames({ db, actor }, agent, [before, after]);

  // A problem's message names its part.
  const closed = names.stepsWithHiddenParts(after);
  const { problems } = await resolveUngated(db, actor, agent, after, target);
  const found = problems.filter(({ step }) => !closed.has(step));

  // A credential that both releases lack must not keep bad instructions live. Grants and policies are never waived.
  const keyOf = ({ code, message }: Problem) => `${code} ${message}`;
  const shared = new Set((await resolveDefinition(db, before, () => true)).problems.map(keyOf));
  return {
    live,
    target,
    problems: [...Array.from(closed, notShared), ...found.filter((problem) => !shared.has(keyOf(problem)))],
    warnings: found.filter((problem) => shared.has(keyOf(problem))),
    diff: () => diffDefinitions(names, before, after),
  };
}

function notShared(step: string): Problem {
  const message = `The step "${step}" uses a skill, model, config or knowledge source that is not shared with you.`;
  return { step, code: "part_not_shared", message };
}
