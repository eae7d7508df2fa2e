import { isMap, isScalar, type YAMLMap } from "yaml";
import { FRONTMATTER_CHARACTERS, overCount } from "@/lib/engine/skill-format/limits";
import { readSwitch } from "@/lib/engine/skill-format/parse-manifest";
import { findField, isRecord, isSpellingOf } from "@/lib/engine/skill-format/read-frontmatter";
import {
  DECLARED_KEYS,
  isDeclaredKey,
  readKnowledge,
  readRequiredTools,
  toolNames,
} from "@/lib/engine/skill-format/read-tools";
import { Refusal } from "@/lib/engine/skill-format/refusal";
import {
  type Entry,
  FrontmatterLayout,
  hasFrontmatter,
  ignoreWarnings,
  KNOWN_KEYS,
  LINE_BREAK,
  MANUAL_ONLY,
} from "./frontmatter-layout";
import { orRefusal } from "./or-refusal";
import { addEntry, addFirstChild, removeEntry, replaceValue } from "./splice-entry";
import { needsEscape } from "./write-scalar";

type Value = string | boolean | undefined;

/** Each repeat that is removed costs a parse. */
const MAX_REPEATS = 10;

export interface SkillForm {
  name: string;
  description: string;
  license: string;
  compatibility: string;
  allowedTools: string;
  requiredTools: string[];
  knowledge: string[];
  modelInvocable: boolean;
  /** What the form has no field for, such as `model` and `metadata.author`. */
  otherKeys: string[];
  /** Everything after the closing fence's line, so the text always ends with it. */
  body: string;
}

/** The values as written, even where the skill could not be published yet. Without frontmatter they are empty. */
export function readForm(text: string): SkillForm | { error: string } {
  const layout = orRefusal(() => new FrontmatterLayout(withFrontmatter(text)));
  if (layout instanceof Refusal) return { error: layout.message };
  const field = (key: string) => findField(layout.fields, key, ignoreWarnings);
  const written = (key: string) => {
    const value = field(key)?.value;
    return typeof value === "string" ? value : "";
  };
  const metadata = field("metadata")?.value;
  const shown = new Set(KNOWN_KEYS.map(field));
  const metadataKeys = Object.keys(isRecord(metadata) ? metadata : {});
  return {
    name: written("name"),
    description: written("description"),
    license: written("license"),
    compatibility: written("compatibility"),
    allowedTools: written("allowed-tools") || toolNames(field("allowed-tools")?.value).join(" "),
    requiredTools: readRequiredTools(layout.fields, ignoreWarnings),
    knowledge: readKnowledge(layout.fields, ignoreWarnings),
    modelInvocable: !readSwitch(field(MANUAL_ONLY), ignoreWarnings),
    otherKeys: [
      ...layout.fields.filter((other) => !shown.has(other)).map(({ key }) => key),
      ...metadataKeys.filter((key) => !isDeclaredKey(key)).map((key) => `metadata.${key}`),
    ],
    body: layout.body,
  };
}

/**
 * Sets a top-level field or a key under `metadata`; `undefined` removes it. Only that entry's text changes.
 * The result is read back before it is returned: an edit that would mean anything else throws a `Refusal`.
 */
export function setField(text: string, path: string[], value: Value): string {
  const label = path.join(".");
  if (path.length !== (path[0] === "metadata" ? 2 : 1)) {
    throw new Refusal(`"${label}" is neither a field nor a key under metadata.`);
  }
  if (typeof value === "string" && (value.includes("\0") || !value.isWellFormed())) {
    throw new Refusal(`The value of ${label} has a character that cannot be saved. Remove it and try again.`);
  }
  if (value === undefined && !hasFrontmatter(text)) return text;
  const before = new FrontmatterLayout(withFrontmatter(text));
  for (const quoted of [false, true]) {
    const edited = value === undefined ? remove(before, path) : write(before, path, value, quoted);
    const after = edited === before.text ? before : orRefusal(() => new FrontmatterLayout(edited));
    if (after instanceof Refusal) {
      if (edited.length - before.body.length <= FRONTMATTER_CHARACTERS) continue;
      throw new Refusal(overCount("The frontmatter", FRONTMATTER_CHARACTERS, "characters"));
    }
    const was = partition(before, path);
    const is = partition(after, path);
    if (is.value === value?.toString() && is.rest === was.rest && after.body === before.body) return edited;
  }
  throw new Refusal(`Changing ${label} here would change other fields too. Edit it in the source view.`);
}

/** Encodes edited text as UTF-8, with the byte-order mark that decoding took off the original. */
export function encodeLike(original: Uint8Array, text: string): Uint8Array {
  const marked = original[0] === 0xef && original[1] === 0xbb && original[2] === 0xbf;
  return new TextEncoder().encode(marked && !text.startsWith("\ufeff") ? `\ufeff${text}` : text);
}

function withFrontmatter(text: string): string {
  if (hasFrontmatter(text)) return text;
  const lineBreak = text.match(LINE_BREAK)?.[0] ?? "\n";
  return text.replace(/^\ufeff?/, `$&---${lineBreak}---${lineBreak}`);
}

/** The parser reads the keys that it knows in any spelling, so an edit has to find them in any. */
function matches(path: string[], depth: number, written: string): boolean {
  const key = path[depth] ?? "";
  const known = (depth === 0 ? KNOWN_KEYS : DECLARED_KEYS).includes(key);
  return known ? isSpellingOf(key, written) : key === written;
}

/** The entry that the parser reads: the exact spelling before others, and the last of its repeats. */
function findEntry(layout: FrontmatterLayout, map: YAMLMap | null, path: string[], depth: number): Entry | undefined {
  const found = layout.entries(map).filter(({ key }) => matches(path, depth, key));
  const spelling = found.some(({ key }) => key === path[depth]) ? path[depth] : found[0]?.key;
  return found.findLast(({ key }) => key === spelling);
}

function write(layout: FrontmatterLayout, path: string[], value: string | boolean, quoted: boolean): string {
  const put = (map: YAMLMap | null, depth: number): string => {
    const entry = findEntry(layout, map, path, depth);
    if (!map || !entry) return addEntry(layout, map, path.slice(depth), value);
    const current = isScalar(entry.value) ? entry.value.value : undefined;
    if (depth === path.length - 1) {
      const portable = !layout.isRepaired(entry) && !layout.lines.slice(entry.first, entry.last + 1).some(needsEscape);
      return current === String(value) && portable ? layout.text : replaceValue(layout, map, entry, value, quoted);
    }
    if (isMap(entry.value)) return put(entry.value, depth + 1);
    if (!map.flow && /^(?:|~|null)$/.test(String(current))) return addFirstChild(layout, entry, path[1] ?? "", value);
    throw new Refusal("metadata is not written as keys with values, so none can be added. Edit it in the source view.");
  };
  return put(layout.root, 0);
}

/** Removes repeats and other spellings too, since the parser would read one of them next. */
function remove(layout: FrontmatterLayout, path: string[]): string {
  const top = findEntry(layout, layout.root, path, 0);
  if (!layout.root || !top) return layout.text;
  const map = path.length === 1 ? layout.root : top.value;
  if (!isMap(map)) return layout.text;
  const found = layout.entries(map).filter(({ key }) => matches(path, path.length - 1, key));
  if (map !== layout.root && found.length > 0 && found.length === map.items.length) {
    return removeEntry(layout, layout.root, top);
  }
  if (found.length > MAX_REPEATS)
    throw new Refusal(`${path.join(".")} is given ${found.length} times. Remove it in the source view.`);
  const last = found.at(-1);
  if (!last) return layout.text;
  const edited = removeEntry(layout, map, last);
  return found.length > 1 ? remove(new FrontmatterLayout(edited), path) : edited;
}

/** The value at `path`, and everything else in a form that can be compared. */
function partition({ fields }: FrontmatterLayout, path: string[]): { value: unknown; rest: string } {
  const pick = (among: typeof fields, depth: number) => {
    const found = among.filter(({ key }) => matches(path, depth, key));
    const others = among.filter(({ key }) => !matches(path, depth, key)).map(({ key, value }) => [key, value]);
    return { value: (found.find(({ key }) => key === path[depth]) ?? found[0])?.value, others };
  };
  const top = pick(fields, 0);
  if (path.length === 1) return { value: top.value, rest: JSON.stringify(top.others) };
  const children = Object.entries(isRecord(top.value) ? top.value : {});
  const inner = pick(
    children.map(([key, value]) => ({ key, value, line: undefined })),
    1,
  );
  return { value: inner.value, rest: JSON.stringify([top.others, inner.others]) };
}
