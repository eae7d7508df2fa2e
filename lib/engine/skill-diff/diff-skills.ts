import { setImmediate } from "node:timers/promises";
import { readForm } from "@/lib/engine/skill-editing/edit-frontmatter";
import { decodeText, isText } from "@/lib/engine/skill-format/decode-text";
import { SKILL_LIMITS } from "@/lib/engine/skill-format/limits";
import { MANIFEST } from "@/lib/engine/skill-format/parse-manifest";
import type { SkillFile } from "@/lib/engine/skill-format/types";
import { type Budget, diffLines, type LineDiff, newBudget, withoutHunks } from "./diff-lines";
import { findHosts } from "./find-hosts";
import type { FileDiff, SkillDiff } from "./skill-diff-schema";

export interface Snapshot {
  files: SkillFile[];
  readFile(path: string): Promise<Uint8Array>;
}

/** One side of a changed file. Binary files have no text. */
interface Content {
  text: string | null;
  size: number;
  script: boolean;
}

const SCRIPT = /\.(?:py|[cm]?[jt]s|sh|bash|zsh|fish|ps1|psm1|bat|cmd|rb|pl|php|lua|r)$/i;
const TEXT_MEGABYTES = 2;
const MAX_HOSTS = 5_000;

/** What changes from `before` (null for a first version) to `after`. It holds one pair of files at a time. */
export async function diffSkills(before: Snapshot | null, after: Snapshot): Promise<SkillDiff> {
  const oldFiles = new Map(before?.files.map((file) => [file.path, file]));
  const newFiles = new Map(after.files.map((file) => [file.path, file]));
  const paths = new Set([MANIFEST, ...[...oldFiles.keys(), ...newFiles.keys()].sort()]);
  const budget = newBudget();
  const hosts = new Set<string>();
  const files: FileDiff[] = [];
  const scriptsAdded: string[] = [];
  const scriptsChanged: string[] = [];
  let manifestChanges = compareManifests(null, null);

  for (const path of paths) {
    const old = oldFiles.get(path);
    const next = newFiles.get(path);
    if (old?.hash === next?.hash && old?.executable === next?.executable) continue;
    await setImmediate();
    if (old && next && old.hash === next.hash) {
      files.push({ ...describe(path, old, next), ...withoutHunks("Only the file's mode changed.") });
      (old.executable || SCRIPT.test(path) ? scriptsChanged : scriptsAdded).push(path);
      continue;
    }
    const was = before && old ? await read(before, old) : null;
    const is = next ? await read(after, next) : null;
    const file = { ...describe(path, old, next), ...compareContents(was, is, budget) };
    if (is && (is.script || was?.script)) (was?.script ? scriptsChanged : scriptsAdded).push(path);
    if (path === MANIFEST) manifestChanges = compareManifests(was, is);
    if (!(await collectHosts(is?.text ?? "", hosts))) {
      const cut = `Some of its hosts were not checked: the changed files name over ${MAX_HOSTS.toLocaleString("en-US")}.`;
      file.note = file.note ? `${file.note} ${cut}` : cut;
    }
    files.push(file);
  }

  if (before) await dropKnownHosts(before, hosts);
  return { files, callouts: { scriptsAdded, scriptsChanged, hostsAdded: [...hosts].sort(), ...manifestChanges } };
}

async function read(snapshot: Snapshot, { path, executable }: SkillFile): Promise<Content> {
  const bytes = await snapshot.readFile(path);
  const shebang = decodeText(bytes.subarray(0, 8)).startsWith("#!");
  return {
    text: isText(bytes) ? decodeText(bytes) : null,
    size: bytes.length,
    script: executable || shebang || SCRIPT.test(path),
  };
}

function describe(
  path: string,
  old: SkillFile | undefined,
  next: SkillFile | undefined,
): Omit<FileDiff, keyof LineDiff> {
  return {
    path,
    change: old ? (next ? "changed" : "removed") : "added",
    ...(next && next.executable !== (old?.executable ?? false) && { executable: next.executable }),
    sizeBefore: old?.size ?? null,
    sizeAfter: next?.size ?? null,
  };
}

function compareContents(was: Content | null, is: Content | null, budget: Budget): LineDiff {
  if (was?.text === null || is?.text === null) return withoutHunks("This is a binary file.");
  if (Math.max(was?.size ?? 0, is?.size ?? 0) > TEXT_MEGABYTES * 1024 * 1024) {
    return withoutHunks(`The file is too large to compare: over ${TEXT_MEGABYTES} MB.`);
  }
  return diffLines(was?.text ?? null, is?.text ?? null, budget);
}

/** A draft that cannot be read says nothing about its tools, which is not the same as dropping them. */
function compareManifests(was: Content | null, is: Content | null) {
  const [old, next] = [was, is].map((content) => {
    const form = content?.text && content.size <= SKILL_LIMITS.manifestBytes ? readForm(content.text) : null;
    return form && !("error" in form) ? form : null;
  });
  const earlier = next && old;
  const without = (names: string[] = [], others: string[] = []) => {
    const known = new Set(others);
    return names.filter((name) => !known.has(name));
  };
  return {
    toolsAdded: without(next?.requiredTools, earlier?.requiredTools),
    toolsRemoved: without(earlier?.requiredTools, next?.requiredTools),
    sourcesAdded: without(next?.knowledge, earlier?.knowledge),
    sourcesRemoved: without(earlier?.knowledge, next?.knowledge),
    descriptionChanged: Boolean(was && next && old?.description.trim() !== next.description.trim()),
  };
}

/** False when some did not fit. */
async function collectHosts(text: string, hosts: Set<string>): Promise<boolean> {
  let complete = true;
  await findHosts(text, (host) => {
    if (hosts.has(host)) return;
    // A slice would keep the whole file's text in memory.
    if (hosts.size < MAX_HOSTS) hosts.add(structuredClone(host));
    else complete = false;
  });
  return complete;
}

async function dropKnownHosts(before: Snapshot, hosts: Set<string>): Promise<void> {
  for (const file of before.files) {
    if (hosts.size === 0) return;
    await findHosts((await read(before, file)).text ?? "", (host) => hosts.delete(host));
    await setImmediate();
  }
}
