import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { download } from "../skill-sources/download";
import type { FetchOptions } from "../skill-sources/remote";
import type { LocalModel, ModelFile } from "./local-model";

export interface Progress {
  bytes: number;
  total: number;
}

interface Hub extends Pick<FetchOptions, "fetch" | "signal"> {
  url: string;
  onProgress?(progress: Progress): void;
}

/** The files that the folder lacks, or holds with other bytes than the pinned ones. */
export async function missingFiles(model: LocalModel, folder: string): Promise<ModelFile[]> {
  const missing: ModelFile[] = [];
  for (const file of model.files) if (!(await isIntact(join(folder, file.path), file))) missing.push(file);
  return missing;
}

/** Fetches what is missing. A file takes its place only once its digest is right, so a broken download leaves nothing. */
export async function downloadModel(model: LocalModel, folder: string, hub: Hub): Promise<void> {
  const missing = await missingFiles(model, folder);
  const total = missing.reduce((sum, { bytes }) => sum + bytes, 0);
  let bytes = 0;
  const onBytes = (count: number) => {
    bytes += count;
    hub.onProgress?.({ bytes, total });
  };
  for (const file of missing) {
    const url = URL.parse(`${hub.url.replace(/\/+$/, "")}/${model.name}/resolve/${model.revision}/${file.path}`);
    if (!url) throw new Error("HF_ENDPOINT must be an http:// or https:// address.");
    const target = join(folder, file.path);
    const scratch = join(folder, "unfinished");
    for (const needed of [scratch, dirname(target)]) await mkdir(needed, { recursive: true });
    onBytes(0);
    try {
      const wanted = { url: url.href, subject: file.path, maxBytes: file.bytes };
      const saved = await download(wanted, { ...hub, scratch, onBytes });
      if (!(await isIntact(saved.file, file))) {
        throw new Error(`${file.path} from ${url.host} does not have the expected SHA-256 digest.`);
      }
      await rename(saved.file, target);
    } finally {
      await rm(scratch, { recursive: true, force: true });
    }
  }
}

async function isIntact(path: string, { sha256 }: ModelFile): Promise<boolean> {
  if (!existsSync(path)) return false;
  const bytes = await readFile(path);
  return createHash("sha256").update(bytes).digest("hex") === sha256;
}
