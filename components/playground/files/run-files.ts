import type { WorkFile } from "@/lib/engine/runtime/events";
import type { Run } from "../run";

/** A file is read through the run that attached or wrote it. */
export type RunFile = WorkFile & { runId: string };

export const downloadHref = ({ runId, hash }: RunFile) => `/api/v1/runs/${runId}/files/${hash}/download`;

export const ofRun = (runId: string, files: WorkFile[]): RunFile[] => files.map((file) => ({ ...file, runId }));

/** The work folder as these runs left it, in order of path. */
export function workFolderOf(runs: Run[]): RunFile[] {
  const folder = new Map<string, RunFile>();
  for (const { id, events } of runs) {
    const add = (files: WorkFile[] = []) => {
      for (const file of ofRun(id, files)) folder.set(file.path, file);
    };
    for (const event of events) {
      if (event.type === "run.started" && event.input.kind === "message") add(event.input.files);
      if (event.type !== "files.written") continue;
      for (const path of event.removed) folder.delete(path);
      add(event.files);
    }
  }
  return [...folder.values()].sort((a, b) => a.path.localeCompare(b.path, "en", { numeric: true }));
}
