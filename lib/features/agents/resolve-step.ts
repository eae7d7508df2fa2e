import type { ModelRow } from "@/lib/platform/db/rows";
import { lacksKey } from "../models/connect-model";
import { describeMissingVersion } from "../skills/find-skill";
import { parseSkillRef } from "../skills/skill-ref";
import { describeBlock, requiredToolsOf, type StoredVersion } from "../skills/stored-version";
import type { Attachment, Step } from "./agent-definition";
import type { ReferencedSkill } from "./load-references";
import { memberAttachments } from "./member-attachments";
import { placeholderFaults } from "./placeholder-faults";
import type { Fault, Problem } from "./problems";
import { type Binding, resolveBinding, type Scope } from "./resolve-binding";
import { faultsOfSources, resolveSources, type SourceBinding } from "./resolve-source";
import { repositoryIn, wholeOf } from "./whole-repository";

/** An attachment as its card shows it. */
export interface Card {
  attachment: Attachment;
  /** The attachment of a whole repository that it is a member of. */
  via?: Attachment;
  /** `repository/name` */
  title: string;
  skill?: ReferencedSkill;
  version?: StoredVersion;
  bindings: Binding[];
  sources: SourceBinding[];
  /** The card's own faults. Each binding and source has its own. */
  faults: Fault[];
}

export interface ResolvedStep {
  scope: Scope;
  step: Step;
  model?: ModelRow;
  tools: Binding[];
  cards: Card[];
  faults: Fault[];
}

export function resolveStep(scope: Scope, earlierSteps: string[]): ResolvedStep {
  const { step, references, reaches } = scope;
  const named = references.models.get(step.model);
  const model = named && reaches("model", named.id) ? named : undefined;
  const faults: Fault[] = [];
  if (!model)
    faults.push({ code: "model_missing", message: `The model "${step.model}" does not exist, or is not shared.` });
  else if (lacksKey(model))
    faults.push({ code: "model_key_missing", message: `The model "${step.model}" has no API key.` });
  const unfilled = new Set(placeholderFaults(step.instructions, earlierSteps).map(({ message }) => message));
  for (const message of unfilled) faults.push({ code: "placeholder_unknown", message });

  const tools = Object.entries(step.tools).map(([tool, config]) => resolveBinding(scope, tool, config, false));
  const cards = step.skills.flatMap<Card>(
    (via) =>
      memberAttachments(scope, via)?.map((member) => ({ ...resolveCard(scope, member), via })) ??
      resolveCard(scope, via),
  );
  markNameClashes(cards);
  markConfigClashes([{ title: "the step's direct tools", bindings: tools }, ...cards]);
  return { scope, step, model, tools, cards, faults };
}

function resolveCard(scope: Scope, attachment: Attachment): Card {
  const { skill: id, at } = parseSkillRef(attachment.ref);
  const skill = scope.references.skills.get(id);
  const version = scope.references.versions.get(attachment.ref);
  const repository = scope.references.repositories.get(repositoryIn(id) ?? "");
  const title = skill ? `${skill.repository.name}/${skill.name}` : repository ? wholeOf(repository.name) : id;
  const card = { attachment, title, skill, bindings: [], sources: [] };
  if (repository && scope.reaches("repository", repository.id)) {
    return {
      ...card,
      faults: [{ code: "version_missing", message: `No skill in ${repository.name} has the label "${at}".` }],
    };
  }
  if (!skill || !scope.reaches("repository", skill.repository.id)) {
    const message = id.startsWith("drf_")
      ? "The skill's draft has an error, or you may no longer publish it."
      : `${title} no longer exists, or the draft's last editor may no longer use it.`;
    return { ...card, faults: [{ code: "skill_unavailable", message }] };
  }
  if (!version) return { ...card, faults: [{ code: "version_missing", message: describeMissingVersion(title, at) }] };
  const required = requiredToolsOf(version);
  const bindings = [...new Set([...required, ...Object.keys(attachment.bindings)])].map((tool) =>
    resolveBinding(scope, tool, attachment.bindings[tool] ?? null, required.includes(tool)),
  );
  const blocked: Fault[] =
    version.blockedReason === null ? [] : [{ code: "version_blocked", message: describeBlock(title, version) }];
  return { ...card, version, bindings, sources: resolveSources(scope, attachment, version), faults: blocked };
}

function markNameClashes(cards: Card[]): void {
  const firstByName = new Map<string, Card>();
  for (const card of cards) {
    const first = card.skill && firstByName.get(card.skill.name);
    if (first) {
      const who =
        first.title === card.title
          ? `${card.title} is attached twice`
          : `${first.title} and ${card.title} have the same name`;
      const fault: Fault = { code: "skill_name_clash", message: `${who}, and the model tells skills apart by name.` };
      if (!first.faults.some(({ code }) => code === fault.code)) first.faults.push(fault);
      card.faults.push(fault);
    } else if (card.skill) firstByName.set(card.skill.name, card);
  }
}

function markConfigClashes(holders: Pick<Card, "title" | "bindings">[]): void {
  const uses = holders.flatMap(({ title, bindings }) => bindings.map((binding) => ({ title, binding })));
  const chosen = uses.filter(({ binding }) => binding.config !== null);
  const holdersByTool = new Map<string, Map<string | null, string>>();
  for (const { title, binding } of chosen) {
    holdersByTool.set(binding.tool, (holdersByTool.get(binding.tool) ?? new Map()).set(binding.config, title));
  }
  for (const { binding } of chosen) {
    const configs = [...(holdersByTool.get(binding.tool) ?? [])];
    if (configs.length < 2) continue;
    const sides = configs.map(([config, title]) => `"${config}" in ${title}`).join(" and to ");
    binding.fault = { code: "config_clash", message: `${binding.tool} is bound to ${sides}. A step can use only one.` };
    binding.bound = undefined;
  }
}

export function faultsOfBindings(bindings: Binding[]): (Fault & { tool: string })[] {
  return bindings.flatMap(({ tool, fault }) => (fault ? { ...fault, tool } : []));
}

/** An unapproved version stops a release, but has to run in the playground to earn its approval. */
export const withholds = ({ code }: Fault) => code !== "version_unapproved";

/** The faults for which the skill is withheld. */
export function faultsOfCard(card: Card): (Fault & { tool?: string })[] {
  return [...card.faults.filter(withholds), ...faultsOfBindings(card.bindings), ...faultsOfSources(card.sources)];
}

export function problemsOf({ step, faults, tools, cards }: ResolvedStep): Problem[] {
  const ofCards = cards.flatMap((card) =>
    [...card.faults, ...faultsOfBindings(card.bindings), ...faultsOfSources(card.sources)].map((fault) => ({
      ...fault,
      skill: card.title,
    })),
  );
  return [...faults, ...faultsOfBindings(tools), ...ofCards].map((fault) => ({ step: step.name, ...fault }));
}
