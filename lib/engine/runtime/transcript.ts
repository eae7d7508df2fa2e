import type { JSONObject } from "@ai-sdk/provider";
import type { StoredRequest, WorkFile } from "./events";

/** Opaque values by provider, such as signatures, which go back to it unchanged. */
export type ProviderData = Record<string, JSONObject>;

export interface Call {
  callId: string;
  /** The readable name. */
  name: string;
  /** JSON as the caller wrote it, so possibly malformed. */
  arguments: string;
}

export type ResponsePart =
  | { kind: "text" | "reasoning"; text: string; providerData?: ProviderData }
  | ({ kind: "call"; wireName: string; providerData?: ProviderData } & Call);

export interface SkillVersion {
  id: string;
  name: string;
  version: number;
}

/** A conversation's only state. Entries are stored for good: add kinds and optional fields, and change none. */
export type TranscriptEntry =
  /** A person's message. It starts a turn. */
  | { kind: "message"; text: string; files?: WorkFile[] }
  /** A change to the work folder. */
  | { kind: "files"; files: WorkFile[]; removed: string[] }
  /** A person's call through the tool form. It starts a turn. */
  | ({ kind: "form"; step: string } & Call)
  /** Retention removed the request parts that were stored before this. */
  | { kind: "pruned" }
  /** The entries before this are a copy. Skills that were active in them move to the versions attached now. */
  | { kind: "rerun" }
  /** The system prompt from here on. `setup` and `listing` are hashes of what it was made from. */
  | { kind: "system"; step: string; setup: string; listing: string; instructions: string; catalog: string }
  /** Catalog entries that were added or reworded after the system prompt was made. */
  | { kind: "catalog"; step: string; listing: string; text: string }
  /** The skills advertised with one message, past the catalog budget. */
  | { kind: "matches"; step: string; names: string[]; text: string }
  /** User content for one step, such as an earlier step's output. */
  | { kind: "note"; step: string; text: string }
  | { kind: "activated"; step: string; skill: SkillVersion; place: "system" | "message"; text: string }
  /** Activated by a call, whose result holds the text. */
  | { kind: "activated"; step: string; skill: SkillVersion; place: "result" }
  | { kind: "withdrawn"; step: string; skill: SkillVersion }
  | {
      kind: "request";
      step: string;
      model: string;
      hashes: StoredRequest;
      /** The number of links in the chain of messages. */
      length: number;
      /** Reasoning before this entry is not replayed. */
      dropsReasoning: boolean;
      /** The parts that this request was the first to store. */
      stored: string[];
    }
  | {
      kind: "response";
      step: string;
      /** Marks the last step, whose text the person and the other steps see. */
      reply: boolean;
      parts: ResponsePart[];
      /** The provider's count of the request, over our estimate. */
      tokenRatio?: number;
    }
  /** The step sees the summary in place of the entries before `from`, but for its skills and those in `kept`. */
  | {
      kind: "compacted";
      step: string;
      from: number;
      kept: number[];
      summary: string;
      /** What a provider's refusal showed of the model's limit. */
      limit?: { model: string; contextWindow: number };
    }
  | { kind: "asked"; step: string; callId: string; destination?: string }
  | { kind: "answered"; step: string; callId: string }
  | {
      kind: "result";
      step: string;
      callId: string;
      output: string;
      isError: boolean;
      /** The skill whose text this is. The text leaves when the skill is withdrawn. */
      skillId?: string;
      /** The hashes of the pages after the first. They are stored apart, since each turn loads the transcript. */
      morePages?: string[];
    };

export type Transcript = readonly TranscriptEntry[];
export type EntryOf<Kind extends TranscriptEntry["kind"]> = TranscriptEntry & { kind: Kind };
