import { formatSkillRef, parseSkillRef } from "../skills/skill-ref";

const WHOLE = "/*";

/** For a repository's name as people write it, or for its ID as a draft stores it. */
export const wholeOf = (repository: string) => repository + WHOLE;

/** The repository that a reference attaches whole, if it does. */
export function repositoryIn(ref: string): string | undefined {
  const { skill } = parseSkillRef(ref);
  return skill.endsWith(WHOLE) ? skill.slice(0, -WHOLE.length) : undefined;
}

/** A member follows the label that the whole repository does. */
export const memberRef = (wholeRef: string, skill: string) => formatSkillRef({ ...parseSkillRef(wholeRef), skill });
