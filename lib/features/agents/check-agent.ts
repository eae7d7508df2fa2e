import { z } from "zod";
import { estimateTokens } from "@/lib/engine/estimate-tokens";
import { countTokens } from "@/lib/engine/runtime/count-tokens";
import { builtInToolsOf } from "@/lib/engine/runtime/offered-tools";
import { catalogText, skillText } from "@/lib/engine/runtime/prompt-wording";
import { defineTool } from "@/lib/engine/runtime/tool-definition";
import { writeWorkFileTool } from "@/lib/engine/runtime/work-file-tools";
import type { Reader } from "@/lib/platform/db/database";
import type { VersionRow } from "@/lib/platform/db/rows";
import { type Actor, can } from "@/lib/platform/operation/actor";
import { operation } from "@/lib/platform/operation/operation";
import { lostAccessOf, lostAccessSchema, partSchema, unusableParts } from "../access/lost-access";
import { on } from "../access/named-resources";
import { releaseGateProblems } from "../evals/gates/release-gate";
import { handleSchema } from "../field-schemas";
import { skillSummarySchema, tokenCost } from "../skills/skill-summary";
import { filesOf } from "../skills/stored-version";
import { approvalSchema, labelFollowed } from "./agent-definition";
import { describeRepositories, repositoryCardSchema } from "./describe-repositories";
import { faultSchema, problemSchema } from "./problems";
import { isLive, resolveAgent } from "./resolve-agent";
import type { Binding } from "./resolve-binding";
import { type Card, faultsOfCard, type ResolvedStep } from "./resolve-step";

const bindingSchema = z.object({
  tool: z.string(),
  config: z.string().nullable(),
  required: z.boolean(),
  approval: approvalSchema,
  defaultApproval: approvalSchema,
  fault: faultSchema.optional(),
});

const sourceSchema = z.object({
  name: z.string(),
  source: z.string().nullable(),
  required: z.boolean(),
  fault: faultSchema.optional(),
});

const cardSchema = z.object({
  ref: z.string(),
  /** `repository/name` */
  title: z.string(),
  /** Null when the skill is gone. */
  skill: skillSummarySchema
    .pick({ id: true, repository: true, name: true, allLabels: true, archived: true })
    .extend({ newestVersion: z.number(), blockedVersions: z.array(z.number()) })
    .nullable(),
  /** The version that the same step of the live release is pinned to. */
  liveVersion: z.number().nullable(),
  /** Null when the reference leads to no version. */
  version: z
    .object({
      number: z.number(),
      /** Null for those who may not read the skill's repository. */
      description: z.string().nullable(),
      modelInvocable: z.boolean(),
      tokens: skillSummarySchema.shape.tokens.extend({
        /** What preloading adds to a request: the text with its wrapper and tools, less the catalog's line. */
        preload: z.number(),
      }),
    })
    .nullable(),
  bindings: z.array(bindingSchema),
  sources: z.array(sourceSchema),
  faults: z.array(faultSchema),
});

export const checkAgent = operation({
  route: { method: "GET", path: "/agents/{name}/check", summary: "The draft's problems, and each attachment's card" },
  input: z.object({ name: handleSchema }),
  output: z.object({
    /** The draft revision that was checked. */
    revision: z.number(),
    /** True when releasing would change nothing. */
    isLive: z.boolean(),
    problems: z.array(problemSchema),
    /** What is wrong in the live release, which a deleted config or a moved label can break. */
    liveProblems: z.array(problemSchema),
    /** What the live release's author may no longer use. It keeps running. */
    lostAccess: lostAccessSchema.nullable(),
    /** What the draft uses and the caller may not, which stops them from saving or releasing it. */
    unusable: z.array(partSchema),
    steps: z.array(
      z.object({
        name: z.string(),
        faults: z.array(faultSchema),
        tools: z.array(bindingSchema),
        cards: z.array(cardSchema),
        repositories: z.array(repositoryCardSchema.extend(cardSchema.pick({ bindings: true, sources: true }).shape)),
        /** Estimated tokens of the names and descriptions on offer. */
        catalogTokens: z.number(),
      }),
    ),
  }),
  permission: on("agent", "test"),
  async handler({ context, subject: agent }) {
    const draft = await resolveAgent(context, agent, null);
    const live = agent.liveRelease === null ? null : await resolveAgent(context, agent, agent.liveRelease);
    const standing = await context.cachedForParts("skill-standing", () => unsafeReadStanding(context.db));
    return {
      revision: agent.draftRevision,
      isLive: await isLive(context.db, agent, draft),
      problems: [...draft.problems, ...(await releaseGateProblems(context.db, agent, draft))],
      liveProblems: live?.problems ?? [],
      lostAccess: await lostAccessOf(context, agent, live),
      unusable: unusableParts(context.actor, draft),
      steps: draft.steps.map((step) => describeStep({ viewer: context.actor, standing }, step, live?.steps)),
    };
  },
});

/** For the whole workspace, so that one cached copy serves every agent and every autosave. */
async function unsafeReadStanding(db: Reader) {
  const newest = await db.skillVersion.groupBy({ by: ["skillId"], _max: { number: true } });
  const standing = new Map(
    newest.map(({ skillId, _max }) => [
      skillId,
      { newestVersion: _max.number ?? 0, blockedVersions: [] as number[], archived: false },
    ]),
  );
  const blocked = { where: { blockedReason: { not: null } }, select: { skillId: true, number: true } };
  for (const { skillId, number } of await db.skillVersion.findMany(blocked)) {
    standing.get(skillId)?.blockedVersions.push(number);
  }
  for (const { id } of await db.skill.findMany({ where: { archived: true }, select: { id: true } })) {
    const held = standing.get(id);
    if (held) held.archived = true;
  }
  return standing;
}

type View = { viewer: Actor; standing: Awaited<ReturnType<typeof unsafeReadStanding>> };

/** A skill's draft, in its trial, has no versions. */
const UNPUBLISHED = { newestVersion: 0, blockedVersions: [], archived: false };

function describeStep(view: View, resolved: ResolvedStep, liveSteps: ResolvedStep[] = []) {
  const { step, faults, tools, cards } = resolved;
  const liveCards = liveSteps.find((live) => live.step.name === step.name)?.cards ?? [];
  const livePins = new Map(
    liveCards.flatMap(({ attachment, skill, version }) =>
      skill && version && !labelFollowed(attachment) ? [[skill.id, version.number]] : [],
    ),
  );
  const advertised = cards.flatMap((card) => {
    const { skill, version, attachment } = card;
    const offered = skill && version?.modelInvocable && !attachment.preload && faultsOfCard(card).length === 0;
    return offered ? { name: skill.name, description: version.description } : [];
  });
  return {
    name: step.name,
    faults,
    tools,
    repositories: describeRepositories(resolved),
    cards: cards
      .filter(({ via }) => !via)
      .map((card) => ({
        ...describeCard(view, card, tools),
        liveVersion: livePins.get(card.skill?.id ?? "") ?? null,
      })),
    catalogTokens: advertised.length > 0 ? estimateTokens(catalogText(advertised)) : 0,
  };
}

function describeCard(
  { viewer, standing }: View,
  { attachment, title, skill, version, bindings, sources, faults }: Card,
  direct: Binding[],
) {
  const card = { ref: attachment.ref, title, bindings, sources, faults };
  if (!skill) return { ...card, skill: null, version: null };
  const allLabels = skill.labels.map(({ name, number }) => ({ name, version: number }));
  return {
    ...card,
    skill: {
      id: skill.id,
      repository: skill.repository.name,
      name: skill.name,
      allLabels,
      ...(standing.get(skill.id) ?? UNPUBLISHED),
    },
    version: version
      ? {
          ...version,
          description: can(viewer, "read", "repository", skill.repository.id) ? version.description : null,
          tokens: costsOf(skill.name, version, { bindings, sources }, direct),
        }
      : null,
  };
}

type Bound = Pick<Card, "bindings" | "sources">;

function costsOf(name: string, version: VersionRow, bound: Bound, direct: Binding[]) {
  const cost = tokenCost({ ...version, name });
  const unlisted = version.modelInvocable ? cost.advertised : 0;
  return { ...cost, preload: loadedTokens(name, version, bound, direct) - unlisted };
}

/** The tokens of a skill's text as the model gets it, and of its tools that the step does not offer anyway. */
function loadedTokens(name: string, version: VersionRow, { bindings, sources }: Bound, direct: Binding[]): number {
  const tools = bindings.flatMap(({ tool, bound }) => (bound ? { ...bound.spec, name: tool } : []));
  const added = tools.filter(({ name }) => !direct.some(({ tool, bound }) => bound && tool === name));
  const knowledge = sources.filter(({ bound }) => bound);
  const files = filesOf(version);
  const builtIn = [writeWorkFileTool, ...builtInToolsOf({ files, knowledge })];
  const { number, description, bodyTokens } = version;
  const outline = {
    name,
    description,
    version: number,
    preload: true,
    modelInvocable: true,
    files,
    tools,
    knowledge,
  };
  const wrapper = skillText(outline, "");
  return [...added, ...builtIn].reduce((sum, tool) => sum + defineTool(tool).tokens, bodyTokens + countTokens(wrapper));
}
