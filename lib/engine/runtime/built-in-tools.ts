import type { JSONSchema7 } from "@ai-sdk/provider";
import { decodeText, isText } from "@/lib/engine/skill-format/decode-text";
import { type LoadedSkill, loadSkill } from "./activate-skill";
import { hashText } from "./hash-text";
import { writeBlock, writeCatalog } from "./prompt-markup";
import { activations, entriesOf } from "./read-transcript";
import { ACTIVATE_SKILL, READ_SKILL_RESOURCE, SEARCH_SKILLS } from "./skill-tool-names";
import { pageFooter, splitPages } from "./split-pages";
import type { StepState } from "./step-state";
import type { ToolDefinition } from "./tool-definition";
import type { ToolResult } from "./types";

export const MATCHES_SHOWN = 10;

export interface CallResult extends ToolResult {
  skillId?: string;
  activates?: LoadedSkill;
  morePages?: string[];
  script?: { exitCode: number | null; problems: string[] };
}

export interface BuiltInTool extends ToolDefinition {
  /** Its result may be large, and is paged like an outside tool's. */
  pagesResult?: boolean;
  run(state: StepState, input: Record<string, unknown>): Promise<CallResult>;
}

export const refusal = (output: string): CallResult => ({ output, isError: true });

export const text = (description: string): JSONSchema7 => ({ type: "string", description });
export const pageNumber: JSONSchema7 = { type: "integer", minimum: 1, description: "The page to read, from 1." };
export const objectOf = (required: Record<string, JSONSchema7>, optional = {}): JSONSchema7 => ({
  type: "object",
  properties: { ...required, ...optional },
  required: Object.keys(required),
});

/** A renamed skill answers to the name that the model was told as well. */
export function findActive({ turn, step, compiled, active }: StepState, name: string) {
  const id =
    compiled.byName.get(name)?.id ??
    activations(turn.transcript, step.name).find((entry) => entry.skill.name === name)?.skill.id;
  return id === undefined ? undefined : active.get(id);
}

export const activateSkillTool: BuiltInTool = {
  name: ACTIVATE_SKILL,
  description: "Activates a skill: returns its instructions and its list of files, and makes its tools available.",
  inputSchema: objectOf({ name: text("The skill's name.") }),
  async run(state, input) {
    const name = String(input.name);
    if (findActive(state, name)) {
      return { output: `The skill "${name}" is already active, and its instructions are above.`, isError: false };
    }
    const skill = state.compiled.byName.get(name);
    if (!skill?.modelInvocable) {
      const near = (await state.compiled.search(name, 3)).map((each) => each.name);
      const hint = near.length > 0 ? ` The closest on offer: ${near.join(", ")}.` : "";
      return refusal(`No skill named "${name}" is on offer.${hint}`);
    }
    const loaded = await loadSkill(skill);
    return { output: loaded.text, isError: false, skillId: skill.id, activates: loaded };
  },
};

export const readResourceTool: BuiltInTool = {
  name: READ_SKILL_RESOURCE,
  description: "Reads a text file of an active skill. A large file comes in pages.",
  inputSchema: objectOf(
    { skill: text("The skill's name."), path: text("The file's path, as the skill lists it.") },
    { page: pageNumber },
  ),
  async run(state, input) {
    const name = String(input.skill);
    const path = String(input.path).replace(/^\.\//, "");
    const skill = findActive(state, name);
    if (!skill) return refusal(`The skill "${name}" is not active, so its files cannot be read.`);
    if (!skill.files.some((file) => file.path === path)) {
      return refusal(`The skill "${name}" has no file "${path}". Use a path from its list of files.`);
    }
    const again = { skill: name, path, page: input.page };
    const result = readPage(
      state,
      await skill.readFile(path),
      "skill_resource",
      { name, path },
      READ_SKILL_RESOURCE,
      again,
    );
    return result.isError ? result : { ...result, skillId: skill.id };
  },
};

/** One page of a file, in a block. `input` is what `tool` was called with. */
export function readPage(
  { contextWindow }: StepState,
  bytes: Uint8Array,
  tag: string,
  attributes: Record<string, string>,
  tool: string,
  { page: asked = 1, ...input }: { path: string; page: unknown },
): CallResult {
  const page = Number(asked);
  if (!isText(bytes))
    return refusal(`"${input.path}" is a binary file of ${bytes.length} bytes, and has no text to read.`);
  const pages = splitPages(decodeText(bytes), contextWindow);
  const content = pages[page - 1];
  if (content === undefined) return refusal(`"${input.path}" ends at page ${pages.length}.`);
  return { output: writeBlock(tag, attributes, content) + pageFooter(page, pages.length, tool, input), isError: false };
}

export const searchSkillsTool: BuiltInTool = {
  name: SEARCH_SKILLS,
  description: "Finds skills by keywords, and returns their names and descriptions, best match first.",
  inputSchema: objectOf({ query: text("Words that describe the task.") }),
  async run({ compiled }, input) {
    const matches = await compiled.search(String(input.query), MATCHES_SHOWN);
    return { output: matches.length > 0 ? writeCatalog(matches) : "No skill matches those words.", isError: false };
  },
};

export const readResultTool: BuiltInTool = {
  name: "read_tool_result",
  description: "Reads a further page of a tool result that was too large to give at once.",
  inputSchema: objectOf({ callId: text("As given at the end of the result's first page."), page: pageNumber }),
  async run({ turn, step }, { callId, ...input }) {
    const page = Number(input.page);
    const result = entriesOf(turn.transcript, "result", step.name).find((entry) => entry.callId === callId);
    if (!result?.morePages) return refusal(`No result in pages has the callId "${callId}".`);
    if (page === 1) return { output: result.output, isError: false };
    const count = result.morePages.length + 1;
    const hash = result.morePages[page - 2];
    if (hash === undefined) return refusal(`That result ends at page ${count}.`);
    const content: string = JSON.parse(await turn.readPart(hash));
    return { output: content + pageFooter(page, count, readResultTool.name, { callId }), isError: false };
  },
};

/** Keeps the first page of an outside tool's result for the model, and the rest for `read_tool_result`. */
export function pageResult({ turn, contextWindow }: StepState, result: CallResult, callId: string): CallResult {
  const [first, ...rest] = splitPages(result.output, contextWindow);
  if (rest.length === 0) return result;
  const morePages = rest.map((page) => {
    const json = JSON.stringify(page);
    const hash = hashText(json);
    turn.storePart(hash, json);
    return hash;
  });
  return { ...result, output: first + pageFooter(1, morePages.length + 1, readResultTool.name, { callId }), morePages };
}
