import type { Outputs } from "@/lib/api/client";

export type Integration = Outputs["integrations"]["list"]["items"][number];
export type Config = Integration["configs"][number];
export type Tool = Outputs["integrations"]["get"]["tools"][number];

export const TYPE_LABELS: Record<Integration["type"], string> = { openapi: "OpenAPI", mcp: "MCP" };

export const AUTH_LABELS: Record<Config["authType"], string> = {
  none: "None",
  bearer: "Bearer token",
  header: "Custom header",
  basic: "User name and password",
  oauth: "OAuth sign-in",
  client_credentials: "OAuth client credentials",
};
