import { mayBeScript } from "@/lib/engine/sandbox/script-language";
import {
  activateSkillTool,
  type BuiltInTool,
  readResourceTool,
  readResultTool,
  searchSkillsTool,
} from "./built-in-tools";
import { activations } from "./read-transcript";
import { runScriptTool } from "./run-script-tool";
import { searchKnowledgeTool } from "./search-knowledge-tool";
import type { StepState } from "./step-state";
import { defineTool, type ToolDefinition } from "./tool-definition";
import type { TranscriptEntry } from "./transcript";
import type { RuntimeSkill, RuntimeTool } from "./types";
import { readWorkFileTool, writeWorkFileTool } from "./work-file-tools";

export interface OfferedTool {
  tool: RuntimeTool | BuiltInTool;
  wire: ToolDefinition;
  tokens: number;
  /** The skill that brought it. */
  skill: string | null;
}

/** The only tools that may be shown or called. Those that the conversation gained come last, in that order. */
export function offeredTools({ turn, step, compiled, active }: StepState): OfferedTool[] {
  const offered = new Map<string, OfferedTool>();
  const offer = (tools: OfferedTool["tool"][], skill: string | null = null) => {
    for (const tool of tools) if (!offered.has(tool.name)) offered.set(tool.name, { tool, skill, ...defineTool(tool) });
  };
  if (compiled.invocable.length > 0) offer([activateSkillTool, readResourceTool]);
  if (compiled.overBudget) offer([searchSkillsTool]);
  offer(sorted(step.tools));

  const current = new Set<TranscriptEntry>(activations(turn.transcript, step.name));
  for (const entry of turn.transcript) {
    if (entry.kind === "result" && entry.step === step.name && entry.morePages) offer([readResultTool]);
    if (entry.kind === "files" || (entry.kind === "message" && entry.files)) offer([readWorkFileTool]);
    const skill = entry.kind === "activated" && current.has(entry) && active.get(entry.skill.id);
    if (skill) {
      offer([readResourceTool, writeWorkFileTool]);
      offer([...builtInToolsOf(skill), ...sorted(skill.tools)], skill.name);
    }
  }
  return [...offered.values()];
}

/** Those that only some skills have a use for. */
export function builtInToolsOf({ files, knowledge = [] }: Pick<RuntimeSkill, "files"> & { knowledge?: unknown[] }) {
  return [...(files.some(mayBeScript) ? [runScriptTool] : []), ...(knowledge.length > 0 ? [searchKnowledgeTool] : [])];
}

const sorted = (tools: RuntimeTool[]) => tools.toSorted((a, b) => (a.name < b.name ? -1 : 1));
