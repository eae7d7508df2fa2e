import { isUtf8 } from "node:buffer";
import { chmodSync, chownSync, existsSync, lstatSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { type Limit, skillLinks, skillRoot } from "../back-end";
import { MOST_WORK_FILES, type ScriptJob, type WorkFolder } from "../types";
import { otherUser } from "./jail";

const MOST_PATH_BYTES = 1024;
const MOST_NAMED = 5;

/** Before the script starts. The folder is in memory, so the small calls need not wait their turn. */
export async function fillWorkFolder(root: string, job: ScriptJob): Promise<void> {
  for (const [name, content] of job.work) {
    const file = path.join(root, name);
    makeFolder(path.dirname(file));
    await writeFile(file, content);
    giveToScript(file);
  }
  for (const link of skillLinks(job)) symlinkSync(`${skillRoot(job.skill)}/${link}`, path.join(root, link));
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
  job: ScriptJob,
): Promise<{ work: WorkFolder; problems: string[]; limit?: Limit }> {
  const links = new Set(skillLinks(job));
  const files: string[] = [];
  const leftOut: string[] = [];
  let bytes = 0;
  const folders = [""];
  for (const folder of folders) {
    // The script may have taken away the right to read.
    chmodSync(`${root}/${folder}`, 0o700);
    for (const entry of readdirSync(`${root}/${folder}`, "buffer")) {
      const name = folder + entry;
      const isPlain = isUtf8(entry) && !/[\p{Cc}\\]/u.test(name) && Buffer.byteLength(name) <= MOST_PATH_BYTES;
      const stats = isPlain ? lstatSync(`${root}/${name}`) : undefined;
      if (stats?.isDirectory()) folders.push(`${name}/`);
      else if (stats?.isFile()) {
        files.push(name);
        bytes += stats.size;
      } else if (!links.has(name)) leftOut.push(JSON.stringify(name.slice(0, 100)));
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
  const named = leftOut.slice(0, MOST_NAMED).join(", ") + (leftOut.length > MOST_NAMED ? " and more" : "");
  return { work, problems: named ? [`Only regular files with plain names are kept, which leaves out ${named}.`] : [] };
}
