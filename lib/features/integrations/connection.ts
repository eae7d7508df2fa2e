import type { HttpToolSpec } from "@/lib/engine/connectors/openapi-tools";
import type { ToolSpec } from "@/lib/engine/connectors/types";
import type { ConfigRow, IntegrationRow } from "@/lib/platform/db/rows";
import type { Platform } from "@/lib/platform/platform";
import { HELPDESK_PATH } from "../sample/helpdesk/helpdesk-api";
import { programOf } from "./program-schema";

/** An integration without its document, which can be large and is needed only to show it. */
export type Integration = Omit<IntegrationRow, "document">;

export function isSample(config: ConfigRow): boolean {
  return config.url === HELPDESK_PATH;
}

/** The sample helpdesk is stored by its path, so that it follows the server to another port. */
export function addressToStore({ localOrigin }: Platform, url: string): string {
  return url === localOrigin + HELPDESK_PATH ? HELPDESK_PATH : url;
}

export function addressOf({ localOrigin }: Platform, config: ConfigRow): string {
  return isSample(config) ? localOrigin + config.url : config.url;
}

/** What a person must still supply before the config can work. */
export function missingCredential(config: ConfigRow): string | undefined {
  if (config.authType === "oauth") return config.connectedAt ? undefined : "Nobody has signed in yet.";
  if (config.authType !== "none") return config.sealedSecret ? undefined : "No credential has been entered.";
  const empty = Object.entries(programOf(config)?.secretEnv ?? {}).flatMap(([name, isSet]) => (isSet ? [] : name));
  return empty.length > 0 ? `No value has been entered for ${empty.join(", ")}.` : undefined;
}

export function lacksCredential(config: ConfigRow): boolean {
  return missingCredential(config) !== undefined;
}

export function secretOf({ secrets }: Platform, { id, sealedSecret }: ConfigRow): string | undefined {
  return sealedSecret ? secrets.open(sealedSecret, id) : undefined;
}

export function secretVariablesOf(platform: Platform, config: ConfigRow): Record<string, string> {
  return JSON.parse(secretOf(platform, config) ?? "{}");
}

const parsedTools = new WeakMap<object, Map<string, ToolSpec>>();

/** Null while an MCP server has never been reached. */
export function toolsOf(integration: Integration, config?: ConfigRow): Map<string, ToolSpec> | null {
  const holder = integration.type === "openapi" ? integration : config;
  if (!holder?.tools) return null;
  const tools = parsedTools.get(holder) ?? new Map((JSON.parse(holder.tools) as ToolSpec[]).map((t) => [t.name, t]));
  parsedTools.set(holder, tools);
  return tools;
}

export function httpToolsOf(integration: Integration): HttpToolSpec[] {
  return [...(toolsOf(integration)?.values() ?? [])] as HttpToolSpec[];
}
