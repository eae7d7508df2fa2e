export const ACTIVATE_SKILL = "activate_skill";
export const READ_SKILL_RESOURCE = "read_skill_resource";
export const SEARCH_SKILLS = "search_skills";
export const RUN_SKILL_SCRIPT = "run_skill_script";
export const SEARCH_KNOWLEDGE = "search_knowledge";
export const READ_WORK_FILE = "read_work_file";

/** The built-in tools whose inputs or results may hold a skill's text. */
export const SKILL_TOOL_NAMES: readonly string[] = [
  ACTIVATE_SKILL,
  READ_SKILL_RESOURCE,
  SEARCH_SKILLS,
  RUN_SKILL_SCRIPT,
];
