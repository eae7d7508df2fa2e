import { decodeText } from "./decode-text";
import { overSize, SKILL_LIMITS } from "./limits";
import { type Field, findField, isRecord, readFrontmatter } from "./read-frontmatter";
import { readAllowedTools, readKnowledge, readRequiredTools } from "./read-tools";
import { Refusal } from "./refusal";
import type { Warn } from "./repair-yaml";
import { splitFrontmatter } from "./split-frontmatter";
import type { Diagnostic, Manifest } from "./types";

export const MANIFEST = "SKILL.md";

const NAME_LENGTH = 64;
const TEXT_LENGTHS = new Map([
  ["description", 1_024],
  ["compatibility", 500],
]);
export const BODY_LINES = 500;
const MAX_WARNINGS = 100;

export type ParsedManifest = { manifest: Manifest; warnings: Diagnostic[] } | { error: Diagnostic };

/** `fallbackName` names a skill that has neither a name nor a folder, such as one at the top of a zip. */
export function parseManifest(bytes: Uint8Array, folderName: string | null, fallbackName = folderName): ParsedManifest {
  const warnings: Diagnostic[] = [];
  const diagnostic = (line: number | undefined, message: string) => ({
    path: MANIFEST,
    ...(line && { line }),
    message,
  });
  const warn: Warn = (line, message) => warnings.push(diagnostic(line, message));
  try {
    const manifest = readManifest(bytes, folderName, fallbackName, warn);
    const unlisted = warnings.splice(MAX_WARNINGS).length;
    warnings.sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
    if (unlisted > 0) warn(undefined, `Further warnings not listed here: ${unlisted}.`);
    return { manifest, warnings };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { error: diagnostic(error.line, error.message) };
  }
}

/** Throws a `Refusal` for a file that cannot be published. */
export function readManifest(
  bytes: Uint8Array,
  folderName: string | null,
  fallbackName: string | null,
  warn: Warn,
): Manifest {
  if (bytes.length > SKILL_LIMITS.manifestBytes) throw new Refusal(overSize(MANIFEST, SKILL_LIMITS.manifestBytes));
  const text = decodeText(bytes);
  if (text.trim() === "") throw new Refusal("SKILL.md is empty.");
  const lines = text.split(/\r\n?|\n/);
  const { frontmatter, openingLine, body } = splitFrontmatter(lines);
  if (openingLine > 1)
    warn(openingLine, "Other tools need the frontmatter to start on the first line.", "late-frontmatter");
  const garbled = lines.findIndex((line) => line.includes("\ufffd") || line.includes("\0"));
  if (garbled !== -1)
    warn(garbled + 1, "This line has an unreadable character. Check that the file is saved as UTF-8.");

  const fields = readFrontmatter(frontmatter, warn);
  const description = findField(fields, "description", warn);
  if (!textOf(description)) {
    const message = "The frontmatter has no description. Add one that says what the skill does and when to use it.";
    throw new Refusal(message, description?.line ?? openingLine);
  }
  const manifest = {
    ...readName(findField(fields, "name", warn), folderName, fallbackName, warn),
    description: textOf(description),
    body: body.replaceAll("\0", ""),
    fields: Object.fromEntries(fields.map(({ key, value }) => [key, value])),
    allowedTools: readAllowedTools(fields, warn),
    requiredTools: readRequiredTools(fields, warn),
    knowledge: readKnowledge(fields, warn),
    modelInvocable: !readSwitch(findField(fields, "disable-model-invocation", warn), warn),
  };
  checkSpecification(fields, body, warn);
  return manifest;
}

function textOf(field: Field | undefined): string {
  return typeof field?.value === "string" ? field.value.trim() : "";
}

function readName(field: Field | undefined, folderName: string | null, fallbackName: string | null, warn: Warn) {
  const written = textOf(field);
  const name = slug(written) || slug(fallbackName ?? "");
  const rule = `A name has up to ${NAME_LENGTH} lower-case letters a to z, digits and single hyphens.`;
  if (!name) throw new Refusal(`The frontmatter has no usable name. ${rule}`, field?.line);
  if (!written)
    warn(field?.line, `The frontmatter has no name, so the skill is named "${name}" after where it was found.`);
  else if (written !== name) warn(field?.line, `The skill is named "${name}". ${rule}`, "title-as-name");
  else if (folderName !== null && folderName !== name) {
    warn(field?.line, `The name "${name}" differs from the folder's, "${folderName}". Other tools need them to match.`);
  }
  return { name, title: written && written !== name ? written : null };
}

function slug(text: string): string {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, "")
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-/, "")
    .slice(0, NAME_LENGTH)
    .replace(/-$/, "");
}

export function readSwitch(field: Field | undefined, warn: Warn): boolean {
  if (!field || /^(?:false|no|off|0)$/i.test(textOf(field))) return false;
  if (/^(?:true|yes|on|1)$/i.test(textOf(field))) return true;
  warn(field.line, `${field.key} should be true or false. It was read as false.`);
  return false;
}

function checkSpecification(fields: Field[], body: string, warn: Warn): void {
  for (const field of fields) {
    const { key, value, line } = field;
    const limit = TEXT_LENGTHS.get(key);
    const length = limit ? [...textOf(field)].length : 0;
    if (limit && length > limit) {
      warn(line, `The ${key} has ${length} characters, over the specification's limit of ${limit}. It is kept whole.`);
    }
    if ((key === "license" || key === "compatibility") && typeof value !== "string") {
      warn(line, `The specification has ${key} as text.`);
    }
    if (key === "metadata" && !(isRecord(value) && Object.values(value).every((item) => typeof item === "string"))) {
      warn(line, "The specification has metadata as keys with one text each. It is kept as written.");
    }
  }
  if (body === "") warn(undefined, "There are no instructions after the frontmatter.");
  if (body.split("\n").length > BODY_LINES) {
    warn(undefined, `The instructions are over the ${BODY_LINES} lines that the specification advises.`, "body-lines");
  }
}
