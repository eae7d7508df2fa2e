import { mkdirSync } from "node:fs";
import path from "node:path";
import type { TokenSource } from "@/lib/engine/connectors/access-tokens";
import { ClientCredentials } from "@/lib/engine/connectors/client-credentials";
import type { McpServer } from "@/lib/engine/connectors/connect-mcp";
import { McpSessions } from "@/lib/engine/connectors/mcp-sessions";
import type { Connection } from "@/lib/engine/connectors/types";
import type { ConfigRow } from "@/lib/platform/db/rows";
import type { Platform } from "@/lib/platform/platform";
import { joinAuth } from "./config-auth";
import { addressOf, secretOf, secretVariablesOf } from "./connection";
import { programOf } from "./program-schema";
import { StoredSignIn } from "./stored-sign-in";

export const connectionKey = ({ id, revision }: ConfigRow) => `${id}@${revision}`;

/** Turns stored configs into connections, and keeps what outlives a call: MCP sessions, programs and OAuth tokens. */
export class OpenConnections {
  readonly sessions = new McpSessions();
  /** Never evicted: a session goes on using its source, and results are redacted by what that source has seen. */
  readonly #sources = new Map<string, TokenSource>();

  constructor(private readonly platform: Platform) {}

  toApi(config: ConfigRow): Connection {
    return this.#connection(config);
  }

  toMcpServer(config: ConfigRow): McpServer {
    const program = programOf(config);
    if (!program) return this.#connection(config, config.url);
    const secrets = secretVariablesOf(this.platform, config);
    // Not Skillyard's own folder, whose .env file many programs would load.
    const cwd = path.join(this.platform.settings.dataDir, "mcp-servers");
    mkdirSync(cwd, { recursive: true });
    const { command, args, env } = program;
    return {
      command,
      args,
      cwd,
      env: { ...env, ...secrets },
      auth: { type: "unsent", secrets: Object.values(secrets) },
    };
  }

  /** Ends the sessions and programs of a config that was changed or deleted. */
  retire(configId: string): void {
    this.sessions.retire(`${configId}@`);
  }

  async close(): Promise<void> {
    await this.sessions.close();
    await Promise.all([...this.#sources.values()].map((source) => source instanceof StoredSignIn && source.close()));
  }

  #connection(config: ConfigRow, resource?: string): Connection {
    const { platform } = this;
    const source = this.#sources.get(connectionKey(config)) ?? this.#newSource(config, resource);
    if (source) this.#sources.set(connectionKey(config), source);
    return {
      url: addressOf(platform, config),
      auth: source
        ? { type: "oauth", source }
        : joinAuth(config.authType, config.authName, secretOf(platform, config) ?? ""),
      fetch: platform.outbound.fetchFor(config),
    };
  }

  #newSource(config: ConfigRow, resource?: string): TokenSource | undefined {
    if (config.authType === "oauth") return new StoredSignIn(this.platform, config);
    if (config.tokenUrl === null) return undefined;
    return new ClientCredentials({
      tokenUrl: config.tokenUrl,
      client: {
        id: config.authName ?? "",
        secret: secretOf(this.platform, config),
        method: config.secretInBody ? "client_secret_post" : "client_secret_basic",
      },
      scope: config.scope ?? undefined,
      resource: resource?.replace(/[?#].*/s, ""),
      fetch: this.platform.outbound.fetchFor(config),
    });
  }
}
