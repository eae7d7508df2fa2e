import { knowledgeOf, type StoredVersion } from "../skills/stored-version";
import { type Attachment, sourcesOf } from "./agent-definition";
import type { Fault } from "./problems";
import type { Scope } from "./resolve-binding";

/** A knowledge source on a card. */
export interface SourceBinding {
  /** What the skill, and so the model, calls it. */
  name: string;
  source: string | null;
  /** Declared by the skill, as opposed to added by the builder. */
  required: boolean;
  bound?: { id: string };
  fault?: Fault;
}

export function resolveSources(scope: Scope, attachment: Attachment, version: StoredVersion): SourceBinding[] {
  const declared = new Set(knowledgeOf(version));
  const chosen = new Map(sourcesOf(attachment));
  return [...new Set([...declared, ...chosen.keys()])].map((name) =>
    resolveSource(scope, name, chosen.get(name) ?? null, declared.has(name)),
  );
}

export function resolveSource(scope: Scope, name: string, source: string | null, required: boolean): SourceBinding {
  const faulty = (code: Fault["code"], message: string) => ({ name, source, required, fault: { code, message } });
  if (!source) return faulty("source_not_chosen", `No knowledge source is chosen for ${name}.`);
  const bound = scope.references.sources.get(source);
  return bound && scope.reaches("knowledge", bound.id)
    ? { name, source, required, bound }
    : faulty("source_missing", `The knowledge source "${source}" does not exist, or is not shared.`);
}

export function faultsOfSources(sources: SourceBinding[]): (Fault & { knowledge: string })[] {
  return sources.flatMap(({ name, fault }) => (fault ? { ...fault, knowledge: name } : []));
}
