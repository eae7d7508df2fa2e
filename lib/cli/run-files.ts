import { openAsBlob } from "node:fs";
import { stat } from "node:fs/promises";
import { basename, join } from "node:path";
import type { ApiClient } from "@/lib/api/client";
import type { WorkFile } from "@/lib/engine/runtime/events";
import { sha256 } from "@/lib/engine/skill-format/digest";
import { overSize } from "@/lib/engine/skill-format/limits";
import { isClutter, normalizePath } from "@/lib/engine/skill-format/paths";
import { ATTACHMENT_LIMITS } from "@/lib/features/work-files/attachment-limits";
import { causeOf, Failure } from "./failure";
import { count, note, oneLine, showProgress } from "./output";
import { listPaths, planWrites, replaceFile } from "./write-files";

export interface SaveOptions {
  out?: string;
  force?: boolean;
}

export const OUT_OPTION = ["--out <dir>", "save the files that the run writes into this folder"] as const;
export const FORCE_OPTION = ["--force", "with --out, replace files that differ"] as const;

/** Gives their IDs. Every path is checked before the first is sent. */
export async function uploadAttachments(api: ApiClient, name: string, paths: string[]): Promise<string[]> {
  const { files: most, fileBytes } = ATTACHMENT_LIMITS;
  if (paths.length > most) throw new Failure("BAD_REQUEST", `A message takes at most ${most} files.`);
  for (const path of paths) {
    const stats = await stat(path).catch((error) => {
      throw error.code === "ENOENT" ? new Failure("NOT_FOUND", `There is no file ${path}.`) : error;
    });
    if (!stats.isFile()) throw new Failure("BAD_REQUEST", `${path} is not a file. Give each file with its own --file.`);
    if (stats.size > fileBytes) throw new Failure("PAYLOAD_TOO_LARGE", overSize(path, fileBytes));
  }
  const ids: string[] = [];
  for (const path of paths) {
    showProgress(`Uploading ${oneLine(path)}…`);
    const body = new File([await openAsBlob(path)], basename(path));
    ids.push((await api.runs.upload({ params: { name }, body })).id);
  }
  return ids;
}

/** Writes them below `out`, or none of them when one may not be written. */
export async function saveRunFiles(api: ApiClient, id: string, written: WorkFile[], out: string, force = false) {
  const all = written.map((file) => ({ ...file, path: normalizePath(file.path), executable: false }));
  // Git would run the hooks and settings of a .git folder that a script wrote.
  const skipped = all.filter(({ path }) => isClutter(path));
  const files = all.filter(({ path }) => !isClutter(path));
  try {
    const stale = await planWrites(out, files, force);
    for (const { path, hash } of files.filter(({ path }) => stale.has(path))) {
      const bytes = new Uint8Array(await (await api.runs.downloadFile({ id, hash })).arrayBuffer());
      if ((await sha256(bytes)) !== hash) throw new Failure("DAMAGED", `${oneLine(path)} does not match its hash.`);
      await replaceFile(join(out, path), bytes, false);
    }
  } catch (error) {
    const code = error instanceof Failure ? error.code : "FAILED";
    throw new Failure(code, `${await causeOf(error)} The files are still in the studio, at /runs/${id}.`);
  }
  if (skipped.length > 0) note(`Left out: ${listPaths(skipped.map(({ path }) => path))}.`);
  note(all.length > 0 ? `Saved ${count(files.length, "file")} in ${out}.` : "The run wrote no files.");
}
