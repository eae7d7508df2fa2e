import { posix } from "node:path";
import { skillRoot, WORK_DIR } from "./back-end";
import { mayBeScript } from "./script-language";
import type { ScriptJob, SkillFolder } from "./types";

const ABOUT_THE_SKILL = /(^|\/)(SKILL\.md$|README|LICEN[CS]E)[^/]*$/i;
const WORDS = /[^\s"'`=,;:()[\]{}<>|&]+/g;
/** In code, a bare word such as `data` is seldom a folder, unless it stands alone in quotes or follows one of these commands. */
const BARE_FOLDERS = /(["'`])([^\s"'`]+)\1|\b(?:cd|ls|find)[ \t]+([\w.-]+)/g;
const COMMENTS = /^[ \t]*(?:#|\/\/|\/\*| \* ).*/gm;
/** Every triple-quoted text is matched, so that an end is never taken for a start. Those that begin a line are documentation. */
const TRIPLE_QUOTED = /(?:^[ \t]*"""|("""))[\s\S]*?"""/gm;
/** A path that is written to, a key, and a part of a path that is built on another, such as the skill's folder. */
const NOT_READ_FROM_HERE =
  /\s>>? ?["']?[\w./-]+|open\(["'][\w./-]+["'], ?["']w|writeFile(?:Sync)?\(["'][\w./-]+|\w\[["']\w+["']\]|["']\w+["']:|(?<!["']\)? )\/ ["'][\w./-]+["']|(?:__dirname|__file__|SKILL_DIR)[)\]"']*(?:, ?["'][\w./-]+["'])+/g;

/**
 * The skill's files to link into the work folder, so that paths relative to the skill work there. Any other would be taken
 * for the person's by a `*.md`, so these are only what the arguments and the code that runs name. A work file wins a clash.
 */
export async function skillLinks({ skill, path, args, work }: ScriptJob): Promise<string[]> {
  const named = new Set(
    args.flatMap((arg) => [arg, arg.slice(arg.indexOf("=") + 1), ...arg.split(",")]).flatMap(pathsIn),
  );
  const paths = skill.files.map((file) => file.path);
  const unread = new Set(skill.files.filter(mayBeScript).map((file) => file.path));
  const running = new Set([path]);
  for (const script of running) {
    unread.delete(script);
    const code = new TextDecoder()
      .decode(await skill.readFile(script))
      .replace(TRIPLE_QUOTED, (text, midLine) => (midLine ? text : ""))
      .replace(COMMENTS, "");
    for (const name of wordsForPaths(code, paths).flatMap(pathsIn)) named.add(name);
    // A script that this one mentions may be imported or started by it.
    const names = new Set(code.match(/[\w-]+/g));
    for (const other of unread) if (names.has(moduleName(other))) running.add(other);
  }
  const taken = new Set([...work.keys()].flatMap(withParents));
  return paths.filter((file) => {
    const parts = withParents(file);
    if (taken.has(file) || parts.some((part) => work.has(part))) return false;
    return ABOUT_THE_SKILL.test(file) ? named.has(file) : parts.some((part) => named.has(part));
  });
}

function wordsForPaths(code: string, paths: string[]): string[] {
  const rest = code.replace(NOT_READ_FROM_HERE, " ");
  return [
    ...(rest.match(WORDS) ?? []).filter((word) => /[./]/.test(word)),
    ...[...rest.matchAll(BARE_FOLDERS)].map((match) => match[2] ?? match[3] ?? ""),
    ...paths.filter((path) => path.match(WORDS)?.[0] !== path && rest.includes(path)),
  ];
}

/** A path that ends in a pattern or a variable, such as `references/*.md`, names its folder. */
function pathsIn(word: string): string[] {
  const open = word.search(/[*?$%{]/);
  const fixed = word.slice(0, open < 0 ? undefined : word.lastIndexOf("/", open) + 1);
  return [word, fixed].map((each) => posix.relative(WORK_DIR, posix.resolve(WORK_DIR, each)));
}

function moduleName(path: string): string {
  const { dir, name } = posix.parse(path);
  return /^(index|__init__)$/.test(name) ? posix.basename(dir) : (name.split(".")[0] ?? name);
}

function withParents(path: string): string[] {
  return path.split("/").map((_, index, parts) => parts.slice(0, index + 1).join("/"));
}

/** What to do about a write that failed, from the errors that it left. */
export function readOnlyAdvice(errors: string, skill: SkillFolder): string[] {
  if (!/read-only file system/i.test(errors)) return [];
  return [
    `The skill's files are read-only, at ${skillRoot(skill)} and where ${WORK_DIR} links to them. Write to a path in ${WORK_DIR} that none of them has.`,
  ];
}
