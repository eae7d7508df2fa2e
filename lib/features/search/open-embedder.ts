import path from "node:path";
import { describeError } from "@/lib/engine/describe-error";
import type { Embedder } from "@/lib/engine/embeddings/embedder";
import { connectEndpoint } from "@/lib/engine/embeddings/endpoint-embedder";
import { startLocalEmbedder } from "@/lib/engine/embeddings/local-embedder";
import { LOCAL_MODEL } from "@/lib/engine/embeddings/local-model";
import { downloadModel, missingFiles, type Progress } from "@/lib/engine/embeddings/model-files";
import type { Platform } from "@/lib/platform/platform";
import { KEY_OWNER, type SearchSettings } from "./search-settings";

interface Watcher {
  signal: AbortSignal;
  onProgress?(progress: Progress): void;
}

/** Either address may be private, since an admin or the server's operator set it. */
export function openEmbedder(platform: Platform, settings: SearchSettings, watcher: Watcher): Promise<Embedder> {
  if (settings.source === "local") return openLocalModel(platform, watcher);
  const apiKey = settings.sealedKey && platform.secrets.open(settings.sealedKey, KEY_OWNER);
  const endpoint = { baseUrl: settings.baseUrl ?? "", model: settings.model ?? "", apiKey };
  return connectEndpoint(endpoint, platform.outbound.fetchFor({ allowPrivate: true }), watcher.signal);
}

export async function openLocalModel(
  { settings, outbound }: Pick<Platform, "settings" | "outbound">,
  watcher: Watcher,
): Promise<Embedder> {
  const { folder: chosen, hub } = settings.embeddings;
  const folder = chosen ?? path.join(settings.dataDir, "models", LOCAL_MODEL.name);
  if (chosen) {
    // Never written to: what it holds under these names may be another model's.
    const [missing] = await missingFiles(LOCAL_MODEL, folder);
    if (missing) throw new Error(`SKILLYARD_EMBEDDINGS_DIR does not hold ${missing.path} of ${LOCAL_MODEL.name}.`);
  } else {
    const fetch = outbound.fetchFor({ allowPrivate: true });
    await downloadModel(LOCAL_MODEL, folder, { url: hub, fetch, ...watcher }).catch((error) => {
      throw new Error(`The model could not be downloaded: ${describeError(error)}`);
    });
  }
  return startLocalEmbedder(LOCAL_MODEL, folder, watcher.signal);
}
