import type { Meaning } from "@/lib/engine/search/ranker";
import { logError } from "@/lib/platform/log";
import type { Platform } from "@/lib/platform/platform";
import { Embeddings } from "./embeddings";

/** Gives a ranker the workspace's embedding model. */
export function meaningOf(platform: Platform): Meaning {
  const embeddings = platform.service(Embeddings);
  return {
    embedder: () => embeddings.current(),
    track: (work) => embeddings.track(work),
    onError: (error) => logError("Ranking by meaning", error),
  };
}
