import { type Field, findField, isRecord, isSpellingOf } from "./read-frontmatter";
import type { Warn, WarningCode } from "./repair-yaml";

export const REQUIRED_TOOL = /^[\w-]+\.[\w/:-][\w./:-]*$/;
export const SOURCE_NAME = /^[A-Za-z0-9][\w.-]{0,63}$/;

/** The keys under `metadata` that list what each attachment must bind. */
export const DECLARED_KEYS = ["required-tools", "knowledge"];

export const isDeclaredKey = (written: string) => DECLARED_KEYS.some((key) => isSpellingOf(key, written));

export function readAllowedTools(fields: Field[], warn: Warn): string[] {
  const field = findField(fields, "allowed-tools", warn);
  if (!field) return [];
  if (typeof field.value !== "string") {
    warn(field.line, "The specification has allowed-tools as one line of names with spaces between them.", "tool-list");
  }
  return toolNames(field.value);
}

export function readRequiredTools(fields: Field[], warn: Warn): string[] {
  const fault = (tool: string) =>
    !REQUIRED_TOOL.test(tool) && `The required tool "${tool}" was left out. Write it as integration.tool.`;
  return readDeclared(fields, "required-tools", "misplaced-tools", fault, warn);
}

export function readKnowledge(fields: Field[], warn: Warn): string[] {
  const fault = (name: string) =>
    !SOURCE_NAME.test(name) &&
    `The knowledge source "${name}" was left out. A name has up to 64 letters, digits, hyphens, underscores or dots, and starts with a letter or digit.`;
  return readDeclared(fields, "knowledge", "misplaced-knowledge", fault, warn);
}

function readDeclared(
  fields: Field[],
  key: string,
  misplacedCode: WarningCode,
  faultOf: (name: string) => string | false,
  warn: Warn,
): string[] {
  const misplaced = findField(fields, key, () => {});
  if (misplaced) warn(misplaced.line, `${misplaced.key} has no effect here. Move it under metadata.`, misplacedCode);
  // Its spelling is warned of once, not for each key that is read from it.
  const metadata = findField(fields, "metadata", key === DECLARED_KEYS[0] ? warn : () => {});
  if (!metadata || !isRecord(metadata.value)) return [];
  const inner = Object.entries(metadata.value).map(([key, value]) => ({ key, value, line: metadata.line }));
  return toolNames(findField(inner, key, warn)?.value).filter((name) => {
    const fault = faultOf(name);
    if (fault) warn(metadata.line, fault);
    return !fault;
  });
}

export function toolNames(value: unknown): string[] {
  return [...new Set(texts(value).flatMap(splitNames))];
}

function texts(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(texts);
  // YAML takes a list item such as `Bash(git add: *)` for a map.
  if (isRecord(value)) return Object.entries(value).map(([key, rest]) => `${key}: ${texts(rest).join(" ")}`);
  return typeof value === "string" ? [value] : [];
}

/** Splits at spaces, commas and list punctuation, except within the brackets of `Bash(git log:*)`. */
function splitNames(text: string): string[] {
  const names: string[] = [];
  let name = "";
  let depth = 0;
  for (const character of text) {
    if (character === "(") depth++;
    if (character === ")" && depth > 0) depth--;
    if (depth === 0 && /[\s,;"'[\]]/.test(character)) {
      names.push(name);
      name = "";
    } else {
      name += character;
    }
  }
  return [...names, name].filter((found) => found !== "" && found !== "-");
}
