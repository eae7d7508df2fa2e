import { readdir, readFile } from "node:fs/promises";
import path from "node:path";
import { callTool } from "@/lib/features/integrations/call-tool";
import { toolsOf } from "@/lib/features/integrations/connection";
import type { Platform } from "@/lib/platform/platform";

/** crm/prod's lookup_order as a run holds it, for calls that need no conversation. */
export async function boundLookup(platform: Platform) {
  const { integration, ...config } = await platform.database.read.integrationConfig.findFirstOrThrow({
    where: { name: "prod" },
    include: { integration: true },
  });
  const spec = toolsOf(integration, config)?.get("lookup_order");
  if (!spec) throw new Error(`The config offers no lookup_order. ${config.checkMessage}`);
  return (id = "1") => callTool(platform, { integration, config, spec }, { id }, new AbortController().signal);
}

/** SQLite's files as text. Empty on PostgreSQL. */
export async function storedText(dataDir: string): Promise<string> {
  const files = (await readdir(dataDir)).filter((name) => name.startsWith("skillyard.db"));
  return (await Promise.all(files.map((file) => readFile(path.join(dataDir, file), "latin1")))).join();
}
