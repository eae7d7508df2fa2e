import { z } from "zod";
import type { Platform } from "@/lib/platform/platform";

export const sourceSchema = z.enum(["off", "local", "endpoint"]);

/** What the endpoint's key is sealed to. */
export const KEY_OWNER = "embeddings";

export interface SearchSettings {
  source: z.infer<typeof sourceSchema>;
  /** The endpoint is remembered while another source is in use. */
  baseUrl: string | null;
  model: string | null;
  sealedKey: string | null;
}

/** The environment says where embeddings come from until an admin does. */
export function parseSearchSettings({ settings }: Platform, stored: string): SearchSettings {
  return { source: settings.embeddings.source, baseUrl: null, model: null, sealedKey: null, ...JSON.parse(stored) };
}
