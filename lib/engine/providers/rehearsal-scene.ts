import type { LanguageModelV3Prompt } from "@ai-sdk/provider";
import { forcedName } from "@/lib/engine/runtime/open-step";
import { type Block, readBlocks, readCatalog } from "@/lib/engine/runtime/prompt-markup";
import { ACTIVATE_SKILL, READ_SKILL_RESOURCE } from "@/lib/engine/runtime/skill-tool-names";

export interface SeenSkill {
  name: string;
  /** Empty when it is in the catalog instead. */
  description: string;
  body: string;
  files: string[];
  tools: string[];
  /** The files that were read, by path. */
  resources: Map<string, string>;
}

/** What the request shows. */
export interface Scene {
  /** Descriptions by name. */
  catalog: Map<string, string>;
  active: Map<string, SeenSkill>;
  turn: {
    message: string;
    forced?: string;
    /** The paths of the files that came with the message. */
    attached: string[];
    form?: Block;
    /** The skills whose text arrived in this turn. */
    activated: Set<string>;
    triedActivating: boolean;
    triedReading: boolean;
    errors: string[];
  };
}

/** The blocks that the runtime adds to a person's message. */
const ADDED =
  /^(<(active_skill|attached_files|withdrawn_skill|step_output|reply_sent_to_user|tool_form_result)\b|.*\n<available_skills>\n)/;

const newTurn = (text: string): Scene["turn"] => {
  const forced = forcedName(text);
  const message = forced ? text.trimStart().slice(forced.length + 1) : text;
  return {
    message,
    forced,
    attached: [],
    activated: new Set(),
    triedActivating: false,
    triedReading: false,
    errors: [],
  };
};

export function readScene(prompt: LanguageModelV3Prompt): Scene {
  const scene: Scene = { catalog: new Map(), active: new Map(), turn: newTurn("") };
  for (const message of prompt) {
    if (message.role === "system") absorb(scene, message.content);
    else if (message.role !== "assistant") {
      for (const part of message.content) {
        if (part.type === "text") {
          if (ADDED.test(part.text)) absorb(scene, part.text);
          else scene.turn = newTurn(part.text);
        } else if (part.type === "tool-result") {
          scene.turn.triedActivating ||= part.toolName === ACTIVATE_SKILL;
          scene.turn.triedReading ||= part.toolName === READ_SKILL_RESOURCE;
          if (part.output.type === "text") absorb(scene, part.output.value);
          if (part.output.type === "error-text") scene.turn.errors.push(part.output.value);
        }
      }
    }
  }
  return scene;
}

const pathsIn = (fileLines: string): string[] =>
  Array.from(fileLines.matchAll(/^("(?:[^"\\\n]|\\["\\])*") /gm), ([, path = ""]) => JSON.parse(path));

function absorb(scene: Scene, content: string) {
  for (const { name, description } of readCatalog(content)) scene.catalog.set(name, description);
  for (const block of readBlocks(content)) {
    const { tag, attributes, text } = block;
    const name = attributes.get("name") ?? "";
    const skill = scene.active.get(name);
    if (tag === "active_skill") {
      const description = attributes.get("description") ?? "";
      scene.active.set(name, { name, description, body: text, files: [], tools: [], resources: new Map() });
      scene.turn.activated.add(name);
    } else if (tag === "tool_form_result") {
      scene.turn.form = block;
      if (name === ACTIVATE_SKILL || name === READ_SKILL_RESOURCE) absorb(scene, text);
    } else if (tag === "attached_files") {
      scene.turn.attached = pathsIn(text);
    } else if (skill && tag === "skill_files") {
      skill.files = pathsIn(text);
    } else if (skill && tag === "skill_tools") {
      skill.tools = text.split("\n").map((line) => line.slice(0, line.lastIndexOf(": ")));
    } else if (skill && tag === "skill_resource") skill.resources.set(attributes.get("path") ?? "", text);
  }
}
