import { type Block, readBlocks, readCatalog } from "@/lib/engine/runtime/prompt-markup";
import {
  ACTIVATE_SKILL,
  READ_SKILL_RESOURCE,
  READ_WORK_FILE,
  RUN_SKILL_SCRIPT,
  SEARCH_SKILLS,
} from "@/lib/engine/runtime/skill-tool-names";
import { mayBeScript } from "@/lib/engine/sandbox/script-language";
import type { Meaning } from "@/lib/engine/search/ranker";
import { matchFile, matchSkill } from "./rehearsal-match";
import { code, fenced, quoteMatches, quoteOpening } from "./rehearsal-quotes";
import type { Scene, SeenSkill } from "./rehearsal-scene";

/** Rehearsal calls only the skill tools, whose arguments it can copy from the request. */
export type Move = { text: string } | { tool: string; input: Record<string, string> };

const LONGEST_RESULT = 4000;
const NAMES_LISTED = 10;

export async function nextMove(scene: Scene, meaning?: Meaning): Promise<Move> {
  const { active, turn } = scene;
  if (turn.form) return say(showResult(scene, turn.form));

  const forced = turn.forced === undefined ? undefined : active.get(turn.forced);
  const match = turn.forced === undefined ? await matchSkill(scene, meaning) : undefined;
  if (match?.clear && !active.has(match.name) && !turn.triedActivating) {
    return { tool: ACTIVATE_SKILL, input: { name: match.name } };
  }
  const arrived = [...active.values()].find((skill) => turn.activated.has(skill.name));
  const focus = forced ?? arrived ?? (match?.clear ? active.get(match.name) : undefined);

  if (!turn.triedReading) {
    for (const skill of focus ? [focus] : [...active.values()].reverse()) {
      const path = matchFile(skill, turn.message, skill === arrived);
      if (path && !skill.resources.has(path)) return { tool: READ_SKILL_RESOURCE, input: { skill: skill.name, path } };
    }
  }

  const quotes = quoteMatches([...active.values()], turn.message, focus?.name);
  const notes = [...turn.errors.map((error) => `A call failed:\n\n${fenced(error)}`), attachedLine(turn.attached)];
  if (focus) {
    const lead = focus === arrived ? `Activated ${code(focus.name)}.` : `${code(focus.name)} is already active.`;
    const body =
      quotes.length > 0 ? " These passages match your message." : " No passage matches, so here is how it begins.";
    return say([
      lead + body,
      ...(quotes.length > 0 ? quotes : quoteOpening(focus)),
      ...notes,
      toolsLine(focus),
      scriptsLine(focus),
    ]);
  }
  if (quotes.length > 0) return say(["These passages of the active skills match your message.", ...quotes, ...notes]);
  return say([noMatchLine(scene, match?.name), ...notes]);
}

const say = (paragraphs: string[]): Move => ({ text: paragraphs.filter(Boolean).join("\n\n") });

function noMatchLine({ catalog, active, turn }: Scene, nearest: string | undefined): string {
  if (turn.forced !== undefined) return `No skill named ${code(turn.forced)} is on offer, so none was activated.`;
  if (catalog.size === 0 && active.size === 0) {
    return "No skill was offered for this message. Rehearsal only quotes skills, so it has nothing to say.";
  }
  const line = "No skill clearly matches your message, so none was activated.";
  if (!nearest || active.has(nearest))
    return `${line} Rehearsal only matches words, so try some from a skill's description.`;
  return `${line} The nearest is ${code(nearest)}: start a message with ${code(`/${nearest}`)} to use it.`;
}

function listed(names: string[]): string {
  const more = names.length > NAMES_LISTED ? [`${names.length - NAMES_LISTED} more`] : [];
  return new Intl.ListFormat("en").format([...names.slice(0, NAMES_LISTED).map(code), ...more]);
}

function attachedLine(paths: string[]): string {
  if (paths.length === 0) return "";
  return `The work folder now holds ${listed(paths)}. Rehearsal does not read attached files, but a script or a language model can.`;
}

function scriptsLine({ files }: SeenSkill): string {
  const scripts = files.filter((path) => mayBeScript({ path }));
  if (scripts.length === 0) return "";
  return `This skill can run ${listed(scripts)}. Rehearsal cannot make up arguments, but you can give them in the tool form: choose **Call a tool**, then ${code(RUN_SKILL_SCRIPT)}.`;
}

function toolsLine({ tools }: SeenSkill): string {
  if (tools.length === 0) return "";
  return `This skill brings ${listed(tools)}. Rehearsal cannot make up arguments, but you can call ${tools.length > 1 ? "them" : "it"} with the tool form.`;
}

function showResult({ active, turn }: Scene, { attributes, text }: Block): string[] {
  const name = attributes.get("name") ?? "";
  if (attributes.get("status") === "error") return [`${code(name)} gave an error:`, showText(text)];
  const skill = [...active.values()].find((each) => turn.activated.has(each.name));
  if (name === ACTIVATE_SKILL && skill)
    return [`Activated ${code(skill.name)}.`, ...quoteOpening(skill), toolsLine(skill), scriptsLine(skill)];
  const found = name === SEARCH_SKILLS ? readCatalog(text) : [];
  if (found.length > 0) return [`${code(name)} found:`, found.map((each) => `- ${code(each.name)}`).join("\n")];
  const printed = name === RUN_SKILL_SCRIPT && readBlocks(text).find(({ tag }) => tag === "stdout");
  if (printed) return ["The script printed:", showText(printed.text)];
  if (name === READ_SKILL_RESOURCE || name === READ_WORK_FILE)
    return [`${code(name)} returned:`, showText(readBlocks(text)[0]?.text ?? text)];
  // The person has the result just above, so repeating it would only bury it.
  return [`${code(name)} answered. A language model would now use that result to go on with the request.`];
}

function showText(text: string): string {
  const shown = fenced(text.slice(0, LONGEST_RESULT).toWellFormed(), /^\s*[[{]/.test(text) ? "json" : "");
  return text.length > LONGEST_RESULT ? `${shown}\n\n*The result goes on; the trace has more.*` : shown;
}
