import { isUtf8 } from "node:buffer";
import { chmodSync, chownSync, existsSync, lstatSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { type Limit, skillRoot } from "../back-end";
import { isPlainName, leftOutProblems } from "../kept-files";
import { type LinkedJob, MOST_WORK_FILES, type WorkFolder } from "../types";
import { otherUser } from "./jail";

/** Before the script starts. The folder is in memory, so the small calls need not wait their turn. */
export async function fillWorkFolder(root: string, job: LinkedJob): Promise<void> {
  for (const [name, content] of job.work) {
    const file = path.join(root, name);
    makeFolder(path.dirname(file));
    await writeFile(file, content);
    giveToScript(file);
  }
  for (const link of job.links ?? []) {
    const file = path.join(root, link);
    makeFolder(path.dirname(file));
    symlinkSync(`${skillRoot(job.skill)}/${link}`, file);
  }
}

function makeFolder(dir: string): void {
  if (existsSync(dir)) return;
  makeFolder(path.dirname(dir));
  mkdirSync(dir);
  giveToScript(dir);
}

function giveToScript(file: string): void {
  if (otherUser) chownSync(file, otherUser, otherUser);
}

/** Only once every process in the sandbox is gone, so that nothing can change between the look and the read. */
export async function readWorkFolder(
  root: string,
  job: LinkedJob,
): Promise<{ work: WorkFolder; problems: string[]; limit?: Limit }> {
  const links = new Set(job.links);
  const files: string[] = [];
  const leftOut: string[] = [];
  let bytes = 0;
  const folders = [""];
  for (const folder of folders) {
    // The script may have taken away the right to read.
    chmodSync(`${root}/${folder}`, 0o700);
    for (const entry of readdirSync(`${root}/${folder}`, "buffer")) {
      const name = folder + entry;
      const isPlain = isUtf8(entry) && isPlainName(name);
      const stats = isPlain ? lstatSync(`${root}/${name}`) : undefined;
      if (stats?.isDirectory()) folders.push(`${name}/`);
      else if (stats?.isFile()) {
        files.push(name);
        bytes += stats.size;
      } else if (!links.has(name)) leftOut.push(name);
    }
  }
  if (files.length > MOST_WORK_FILES) return { work: job.work, problems: [], limit: "files" };
  // Sparse files and hard links are larger than the room that they take.
  if (bytes > job.limits.diskBytes) return { work: job.work, problems: [], limit: "disk" };

  const work: WorkFolder = new Map();
  for (const name of files.sort()) {
    chmodSync(`${root}/${name}`, 0o600);
    work.set(name, await readFile(`${root}/${name}`));
  }
  return { work, problems: leftOutProblems(leftOut) };
}
