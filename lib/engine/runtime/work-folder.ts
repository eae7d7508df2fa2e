import { hash } from "node:crypto";
import { DEFAULT_SCRIPT_LIMITS, MOST_WORK_FILES, type WorkFolder } from "@/lib/engine/sandbox/types";
import type { WorkFile } from "./events";
import type { StepState, Turn } from "./step-state";
import type { Transcript } from "./transcript";

/** What a script can be given. It is not among the limits that an admin sets. */
const FOLDER_BYTES = DEFAULT_SCRIPT_LIMITS.diskBytes;
/** Every version of a file is kept, so that an earlier message still shows what it did. */
const STORED_BYTES = 5 * FOLDER_BYTES;

export const describeFile = (path: string, bytes: Uint8Array): WorkFile => ({
  path,
  hash: hash("sha256", bytes),
  size: bytes.length,
});

/** The conversation's work folder, by path. */
export function workFiles(transcript: Transcript): Map<string, WorkFile> {
  const files = new Map<string, WorkFile>();
  for (const entry of transcript) {
    if (entry.kind === "files") for (const path of entry.removed) files.delete(path);
    if (entry.kind === "files" || entry.kind === "message")
      for (const file of entry.files ?? []) files.set(file.path, file);
  }
  return files;
}

/** Each version of each file, removed ones too. */
export function filesEver(transcript: Transcript): WorkFile[] {
  return transcript.flatMap((entry) => (entry.kind === "files" || entry.kind === "message" ? (entry.files ?? []) : []));
}

/** Why these files cannot be added to the folder, if they cannot. */
export function workFolderProblem(
  transcript: Transcript,
  added: WorkFile[],
  removed: string[] = [],
): string | undefined {
  const sizes = new Map([...filesEver(transcript), ...added].map(({ hash, size }) => [hash, size]));
  if ([...sizes.values()].reduce((sum, size) => sum + size, 0) > STORED_BYTES) {
    return `A conversation keeps at most ${STORED_BYTES / 2 ** 20} MB of files, earlier versions included. Start a new one.`;
  }
  const folder = workFiles([...transcript, { kind: "files", files: added, removed }]);
  if (folder.size > MOST_WORK_FILES) return `The work folder holds at most ${MOST_WORK_FILES} files.`;
  const bytes = [...folder.values()].reduce((sum, { size }) => sum + size, 0);
  if (bytes > FOLDER_BYTES) {
    return `The work folder holds at most ${FOLDER_BYTES / 2 ** 20} MB, and these files would bring it to ${Math.ceil(bytes / 2 ** 20)} MB. Use fewer or smaller files, or start a new conversation.`;
  }
  for (const path of folder.keys()) {
    const parents = path.split("/").map((_, depth, parts) => parts.slice(0, depth).join("/"));
    const clash = parents.find((parent) => folder.has(parent));
    if (clash) return `"${clash}" cannot be both a file and a folder.`;
  }
}

export async function readWorkFolder(turn: Turn): Promise<WorkFolder> {
  const folder: WorkFolder = new Map();
  for (const { path, hash } of workFiles(turn.transcript).values()) folder.set(path, await turn.readFile(hash));
  return folder;
}

/** Stores those that differ from the folder's, and gives them. Throws, keeping none, when they do not fit. */
export async function saveWorkFiles({ turn, step }: StepState, contents: WorkFolder, removed: string[] = []) {
  const before = workFiles(turn.transcript);
  const changed = [...contents]
    .map(([path, bytes]) => ({ file: describeFile(path, bytes), bytes }))
    .filter(({ file }) => before.get(file.path)?.hash !== file.hash);
  const files = changed.map(({ file }) => file);
  if (files.length + removed.length === 0) return files;
  const problem = workFolderProblem(turn.transcript, files, removed);
  if (problem) throw new Error(problem);
  await turn.storeFiles(new Map(changed.map(({ file, bytes }) => [file.hash, bytes])));
  turn.append({ kind: "files", files, removed });
  turn.emit({ type: "files.written", step: step.name, files, removed });
  return files;
}
