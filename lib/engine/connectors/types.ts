import type { JSONSchema7 } from "@ai-sdk/provider";
import type { TokenSource } from "./access-tokens";

/** A tool as an integration offers it. Plain JSON, so that it can be stored. */
export interface ToolSpec {
  name: string;
  description: string;
  inputSchema: JSONSchema7;
  /** A GET, or an MCP tool with `readOnlyHint`. */
  readOnly: boolean;
}

export type Auth =
  | { type: "none" }
  | { type: "bearer"; token: string }
  | { type: "header"; name: string; value: string }
  | { type: "basic"; username: string; password: string }
  | { type: "oauth"; source: TokenSource }
  /** Secrets that travel in no header, and are only to be kept out of results. */
  | { type: "unsent"; secrets: string[] };

/** One way to reach an integration. Every request goes through `fetch`. */
export interface Connection {
  url: string;
  auth: Auth;
  fetch: typeof fetch;
}

/** An MCP server that runs on this machine, and speaks over stdio. */
export interface Program {
  command: string;
  args: string[];
  env: Record<string, string>;
  cwd: string;
  auth: Extract<Auth, { type: "unsent" }>;
}

/** Text in these results has had the connection's secret removed. */
export interface CallResult {
  output: string;
  isError: boolean;
  credentialRejected: boolean;
  /** The HTTP request, for people. */
  request?: string;
}

export interface ConnectionCheck {
  status: "ok" | "rejected" | "unreachable";
  /** A sentence for a person: what was tried and what came back. */
  message: string;
}
