import type { RuntimeKnowledge, RuntimeSkill, RuntimeStep, RuntimeTool } from "@/lib/engine/runtime/types";
import { conflict } from "@/lib/platform/errors";
import type { Platform } from "@/lib/platform/platform";
import { callTool } from "../integrations/call-tool";
import { searchSource } from "../knowledge/search-source";
import { connectModel, lacksKey } from "../models/connect-model";
import { profileOf } from "../models/model-profile";
import { Scripts } from "../scripts/scripts";
import { WorkspaceSkillIndex } from "../search/workspace-skill-index";
import { readLabelHistory } from "../skills/label-history";
import { DRAFT_VERSION } from "../skills/skill-ref";
import {
  describeBlock,
  fileOf,
  filesOf,
  knowledgeOf,
  readManifest,
  readStored,
  requiredToolsOf,
  type StoredVersion,
} from "../skills/stored-version";
import { labelFollowed } from "./agent-definition";
import type { ReferencedSkill } from "./load-references";
import { type Binding, resolveBinding } from "./resolve-binding";
import { faultsOfSources, resolveSource, type SourceBinding } from "./resolve-source";
import { type Card, faultsOfBindings, faultsOfCard, type ResolvedStep, withholds } from "./resolve-step";
import { releaseRolledBackFrom } from "./rolled-back-pin";

/** The one place where stored things become what the engine runs. `releaseOf` is the agent's ID, unless a draft runs. */
export function runtimeStep(platform: Platform, resolved: ResolvedStep, releaseOf?: string): RuntimeStep {
  const { step, model, cards, faults } = resolved;
  if (!model || lacksKey(model)) throw conflict(`The step "${step.name}" cannot run. ${faults[0]?.message}`);
  const skills: RuntimeStep["skills"] = [];
  const withheld: RuntimeStep["withheld"] = [];
  for (const card of cards) {
    const { skill, version } = card;
    const reason = sentences(faultsOfCard(card));
    if (skill && version && !reason) skills.push(runtimeSkill(platform, card, skill, version));
    else withheld.push({ name: skill?.name ?? card.title, version: version?.number ?? null, reason });
  }
  return {
    name: step.name,
    modelName: model.name,
    model: connectModel(platform, model),
    profile: profileOf(model),
    instructions: step.instructions,
    catalogBudget: step.catalogBudget,
    skillIndex: platform.service(WorkspaceSkillIndex),
    tools: runtimeTools(platform, resolved.tools),
    skills,
    withheld,
    keepVersion: (skillId, number) => keepVersion(platform, resolved, skillId, number, releaseOf),
  };
}

async function keepVersion(
  platform: Platform,
  { scope, cards }: ResolvedStep,
  skillId: string,
  number: number,
  releaseOf?: string,
) {
  const card = cards.find(({ skill }) => skill?.id === skillId);
  if (!card?.skill) {
    return { withdrawn: number === DRAFT_VERSION ? "The draft was edited." : "It is no longer attached to this step." };
  }
  // What is wrong with the version that is attached now says nothing about this one.
  const faults = card.faults
    .filter(withholds)
    .filter(({ code }) => code !== "version_blocked" && code !== "version_missing");
  if (faults.length > 0) return { withdrawn: sentences(faults) };
  const db = platform.database.read;
  const version =
    card.version?.number === number
      ? card.version
      : await db.skillVersion.findUniqueOrThrow({ where: { skillId_number: { skillId, number } } });
  if (version.blockedReason !== null) return { withdrawn: describeBlock(card.title, version) };
  const label = labelFollowed(card.attachment);
  if (label && (await readLabelHistory(db, skillId, label)).rolledBack.has(number)) {
    return { withdrawn: `The label "${label}" was rolled back from version ${number}.` };
  }
  const release =
    releaseOf && card.version !== version && (await releaseRolledBackFrom(db, releaseOf, skillId, number));
  if (release) return { withdrawn: `The agent was rolled back from release ${release}, which held version ${number}.` };
  const bindings = keptBindings(
    card.bindings,
    ({ tool }) => tool,
    requiredToolsOf(version),
    (tool) => resolveBinding(scope, tool, null, true),
  );
  const sources = keptBindings(
    card.sources,
    ({ name }) => name,
    knowledgeOf(version),
    (name) => resolveSource(scope, name, null, true),
  );
  const reason = sentences([...faultsOfBindings(bindings), ...faultsOfSources(sources)]);
  return reason ? { withdrawn: reason } : runtimeSkill(platform, { ...card, bindings, sources }, card.skill, version);
}

/** What only the newer version requires, and is not bound yet, is no concern of a kept one. */
function keptBindings<Held extends Binding | SourceBinding>(
  onCard: Held[],
  nameOf: (held: Held) => string,
  required: string[],
  unbound: (name: string) => Held,
): Held[] {
  const kept = onCard.filter((held) => held.bound || !held.required || required.includes(nameOf(held)));
  const names = new Set(kept.map(nameOf));
  return [...kept, ...required.filter((name) => !names.has(name)).map(unbound)];
}

function runtimeSkill(
  platform: Platform,
  { attachment, bindings, sources }: Card,
  { id, name }: ReferencedSkill,
  version: StoredVersion,
): RuntimeSkill {
  const db = platform.database.read;
  const { description, manifestHash, bodyTokens, modelInvocable } = version;
  return {
    ...{ id, name, description, manifestHash, bodyTokens, modelInvocable },
    version: version.number,
    preload: attachment.preload,
    tools: runtimeTools(platform, bindings),
    knowledge: sources.flatMap(({ name, bound }): RuntimeKnowledge[] =>
      bound ? [{ name, search: (query, limit) => searchSource(platform, bound.id, query, limit) }] : [],
    ),
    files: filesOf(version),
    readBody: async () => (await readManifest(db, name, version)).body,
    readFile: async (path) => readStored(db, version, fileOf(version, path).hash),
    prepareScripts: () => platform.service(Scripts).prepare(name, version),
    runScript: (call) => platform.service(Scripts).run(name, version, call),
  };
}

function runtimeTools(platform: Platform, bindings: Binding[]): RuntimeTool[] {
  return bindings.flatMap(({ tool, approval, bound }): RuntimeTool[] => {
    if (!bound) return [];
    const { description, inputSchema, readOnly } = bound.spec;
    const call: RuntimeTool["call"] = (input, signal) => callTool(platform, bound, input, signal);
    return [
      {
        name: tool,
        description,
        inputSchema,
        approval,
        readOnly,
        destination: `${bound.config.id}@${bound.config.revision}`,
        call,
      },
    ];
  });
}

function sentences(faults: { message: string }[]): string {
  return [...new Set(faults.map(({ message }) => message))].join(" ");
}
