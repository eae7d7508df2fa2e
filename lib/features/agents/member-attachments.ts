import { parseSkillRef } from "../skills/skill-ref";
import { knowledgeOf, requiredToolsOf } from "../skills/stored-version";
import type { Attachment } from "./agent-definition";
import type { Scope } from "./resolve-binding";
import { memberRef, repositoryIn } from "./whole-repository";

/**
 * What a whole repository stands for: each skill that has its label, with only the bindings that the skill asks for.
 * Undefined for a single skill, and for a repository that is gone, out of reach or without that label.
 */
export function memberAttachments({ references, reaches, step }: Scope, whole: Attachment): Attachment[] | undefined {
  const repository = references.repositories.get(repositoryIn(whole.ref) ?? "");
  if (!repository || !reaches("repository", repository.id)) return undefined;
  const { skillIds } = repository;
  if (skillIds.length > 0 && !skillIds.some((id) => references.versions.has(memberRef(whole.ref, id))))
    return undefined;
  // A skill's own attachment is how it gets another version, a preload or more tools.
  const apart = new Set([...step.skills.map(({ ref }) => parseSkillRef(ref).skill), ...(whole.except ?? [])]);
  return skillIds.flatMap((id) => {
    const ref = memberRef(whole.ref, id);
    const version = references.versions.get(ref);
    if (!version || apart.has(id)) return [];
    const knowledge = knowledgeOf(version);
    return {
      ref,
      preload: false,
      bindings: pick(whole.bindings, requiredToolsOf(version)),
      knowledge: knowledge.length > 0 ? pick(whole.knowledge ?? {}, knowledge) : undefined,
    };
  });
}

function pick(chosen: Record<string, string | null>, names: string[]) {
  return Object.fromEntries(names.map((name) => [name, Object.hasOwn(chosen, name) ? (chosen[name] ?? null) : null]));
}
