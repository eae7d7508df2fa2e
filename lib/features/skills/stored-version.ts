import { parseManifest } from "@/lib/engine/skill-format/parse-manifest";
import type { Manifest, SkillFile } from "@/lib/engine/skill-format/types";
import { readBlob } from "@/lib/platform/blobs";
import type { Reader } from "@/lib/platform/db/database";
import type { VersionRow } from "@/lib/platform/db/rows";
import { notFound } from "@/lib/platform/errors";

/** A published version, or a draft in the same shape. */
export type StoredVersion = VersionRow & { draftId?: string };

export function filesOf(version: Pick<VersionRow, "files">): SkillFile[] {
  return JSON.parse(version.files);
}

export function requiredToolsOf(version: Pick<VersionRow, "requiredTools">): string[] {
  return JSON.parse(version.requiredTools);
}

export function knowledgeOf(version: Pick<VersionRow, "knowledge">): string[] {
  return JSON.parse(version.knowledge);
}

export function fileOf(version: Pick<VersionRow, "files">, path: string): SkillFile {
  const file = filesOf(version).find((file) => file.path === path);
  if (!file) throw notFound(`This version has no file "${path}".`);
  return file;
}

/** The bytes were readable when they were published. */
export function parseStoredManifest(bytes: Uint8Array, skillName: string): Manifest {
  const parsed = parseManifest(bytes, skillName);
  if ("error" in parsed) throw new Error(`The stored SKILL.md of ${skillName} is unreadable: ${parsed.error.message}`);
  return parsed.manifest;
}

/** Also takes a draft, whose unpublished bytes are stored apart. */
export async function readStored(db: Reader, { draftId }: { draftId?: string }, hash: string) {
  const unpublished = draftId && (await db.draftBlob.findUnique({ where: { draftId_hash: { draftId, hash } } }));
  return unpublished ? unpublished.bytes : readBlob(db, hash);
}

export async function readManifest(db: Reader, skillName: string, version: StoredVersion) {
  return parseStoredManifest(await readStored(db, version, version.manifestHash), skillName);
}

export function snapshotOfVersion(db: Reader, version: Pick<StoredVersion, "files" | "draftId">) {
  const files = filesOf(version);
  const hashes = new Map(files.map(({ path, hash }) => [path, hash]));
  return { files, readFile: (path: string) => readStored(db, version, hashes.get(path) ?? "") };
}

export function describeBlock(skill: string, { number, blockedReason }: Pick<VersionRow, "number" | "blockedReason">) {
  return `Version ${number} of ${skill} is blocked: ${blockedReason}`;
}
