import type { JSONSchema7, LanguageModelV3 } from "@ai-sdk/provider";
import type { ModelProfile } from "@/lib/engine/providers/model-profile";
import type { ScriptCall, ScriptResult } from "@/lib/engine/sandbox/types";
import type { SkillIndex } from "@/lib/engine/search/skill-index";
import type { RunEvent } from "./events";

export type Approval = "allow" | "ask" | "deny";

export interface ToolResult {
  output: string;
  isError: boolean;
  /** The tool was not called. */
  canned?: true;
  /** What was sent, for the trace only. */
  request?: string;
  /** The config whose sign-in has ended. */
  reconnect?: { integration: string; config: string };
}

export interface RuntimeTool {
  /** `integration.tool` */
  name: string;
  description: string;
  inputSchema: JSONSchema7;
  approval: Approval;
  readOnly?: boolean;
  /** Changes when calls would go elsewhere, so that an approval cannot carry over. */
  destination?: string;
  call(input: Record<string, unknown>, signal: AbortSignal): Promise<ToolResult>;
}

export interface Passage {
  document: string;
  /** Where in the document, such as a page, a heading or rows. */
  place: string;
  text: string;
}

export interface RuntimeKnowledge {
  /** As the skill declares it. */
  name: string;
  search(query: string, limit: number): Promise<Passage[]>;
}

/** One version of an attached skill whose bindings are complete. */
export interface RuntimeSkill {
  /** The same for all versions, and through a rename. */
  id: string;
  name: string;
  version: number;
  description: string;
  /** Changes with the body. */
  manifestHash: string;
  bodyTokens: number;
  modelInvocable: boolean;
  preload: boolean;
  tools: RuntimeTool[];
  files: { path: string; size: number; executable?: boolean }[];
  knowledge?: RuntimeKnowledge[];
  readBody(): Promise<string>;
  readFile(path: string): Promise<Uint8Array>;
  /** A hint that one of its scripts may soon run. */
  prepareScripts?(): void;
  /** Rejects with a sentence when the script cannot be started. */
  runScript?(call: ScriptCall): Promise<ScriptResult>;
}

export interface WithheldSkill {
  name: string;
  version: number | null;
  reason: string;
}

/** Never changed once made: what is compiled from it is cached by its identity. */
export interface RuntimeStep {
  name: string;
  modelName: string;
  model: LanguageModelV3;
  profile: ModelProfile;
  /** May hold `{{steps.NAME.output}}`. */
  instructions: string;
  /** Direct tools, which are always on. */
  tools: RuntimeTool[];
  skills: RuntimeSkill[];
  withheld: WithheldSkill[];
  catalogBudget: number;
  /** Steps share one, so that a version is indexed once. Without it, a step indexes its own skills. */
  skillIndex?: SkillIndex;
  /**
   * A conversation keeps the version that it activated. When that is not in `skills`,
   * this gives it, or the reason why it must be withdrawn.
   */
  keepVersion(skillId: string, version: number): Promise<RuntimeSkill | { withdrawn: string }>;
}

/** Where a run's work goes. Writes never wait, except for `storeFiles` and `commit`. */
export interface RunSink<Entry> {
  emit(event: RunEvent): void;
  /** Adds to the conversation's append-only transcript. */
  append(entry: Entry): void;
  /** Keeps a part of a model request, or a page of a result, under the SHA-256 (hex) of its UTF-8 text. */
  storePart(hash: string, text: string): void;
  readPart(hash: string): Promise<string>;
  /** Keeps the bytes of work files, by their SHA-256 (hex). */
  storeFiles(bytesByHash: Map<string, Uint8Array>): Promise<void>;
  readFile(hash: string): Promise<Uint8Array>;
  /** Resolves once everything given so far is durable. */
  commit(): Promise<void>;
}
