import { mayBeScript } from "@/lib/engine/sandbox/script-language";
import { type CatalogEntry, writeBlock, writeCatalog } from "./prompt-markup";
import {
  ACTIVATE_SKILL,
  READ_SKILL_RESOURCE,
  READ_WORK_FILE,
  RUN_SKILL_SCRIPT,
  SEARCH_KNOWLEDGE,
  SEARCH_SKILLS,
} from "./skill-tool-names";
import type { RuntimeSkill } from "./types";
import { wireName } from "./wire-name";

// Neutral on purpose: forceful wording makes models load barely related skills.
const ABOUT_SKILLS =
  "A skill is a set of instructions for one kind of task, sometimes with files and tools. " +
  `When a request fits a skill's description, call ${ACTIVATE_SKILL} with its name before you work on the request. ` +
  "When none fits, answer without one. A skill stays active for the rest of the conversation.";

export const SEARCH_CATALOG_TEXT =
  `${ABOUT_SKILLS} There are too many skills to list here: ` +
  `the closest ones come with each message, and ${SEARCH_SKILLS} finds the others.`;

export const WITHDRAWN_TEXT = "[This text was removed, because its skill was withdrawn.]";

export const catalogText = (entries: CatalogEntry[]) => `${ABOUT_SKILLS}\n\n${writeCatalog(entries)}`;

export const catalogChangeText = (entries: CatalogEntry[]) =>
  `These skills are new, or have a new description:\n${writeCatalog(entries)}`;

export const matchesText = (entries: CatalogEntry[]) =>
  `The skills closest to this message, which may or may not fit it:\n${writeCatalog(entries)}`;

export const withdrawalText = (name: string) =>
  writeBlock("withdrawn_skill", { name }, "This skill is no longer active. Its instructions no longer apply.");

export const fileLines = (files: { path: string; size: number }[]) =>
  files.map((file) => `${JSON.stringify(file.path)} (${file.size} bytes)`).join("\n");

export const attachedFilesText = (files: { path: string; size: number }[]) =>
  writeBlock("attached_files", { place: "the work folder", reader: READ_WORK_FILE }, fileLines(files));

type SkillOutline = Pick<RuntimeSkill, "name" | "version" | "description" | "modelInvocable" | "preload" | "files"> & {
  tools: { name: string }[];
  knowledge?: { name: string }[];
};

/** Everything that activation gives the model. */
export function skillText(skill: SkillOutline, body: string): string {
  const { name, version, description } = skill;
  const inCatalog = skill.modelInvocable && !skill.preload;
  const files = skill.files.filter((file) => file.path !== "SKILL.md");
  const blocks = [writeBlock("active_skill", { name, version, ...(!inCatalog && { description }) }, body)];
  if (files.length > 0) {
    const runner = files.some(mayBeScript) && { runner: RUN_SKILL_SCRIPT };
    blocks.push(writeBlock("skill_files", { name, reader: READ_SKILL_RESOURCE, ...runner }, fileLines(files)));
  }
  if (skill.knowledge?.length) {
    const sources = skill.knowledge.map((source) => source.name).join("\n");
    blocks.push(writeBlock("skill_knowledge", { name, searcher: SEARCH_KNOWLEDGE }, sources));
  }
  if (skill.tools.length > 0) {
    const lines = skill.tools.map((tool) => `${tool.name}: call it as ${wireName(tool.name)}`);
    blocks.push(writeBlock("skill_tools", { name }, lines.join("\n")));
  }
  return blocks.join("\n");
}
