import { posix } from "node:path";
import { Refusal } from "../skill-format/refusal";
import { skillRoot } from "./back-end";
import { languageOf, mayBeScript } from "./script-language";
import type { ScriptJob, SkillFolder } from "./types";

const FOLDER_NAME = "(?:(?:claude|this)[-_])?skill[-_ ]?(?:dir|directory|root|path|folder)|base[-_]?dir";
const PLACEHOLDER = new RegExp(
  String.raw`(?<=^|=)(?:(?:\$?\{\{?(?:${FOLDER_NAME})\}\}?|\$(?:${FOLDER_NAME})|<(?:${FOLDER_NAME})>)(?=/|$)|<skill>(?=/))`,
  "gi",
);
const STRAY = /(^|\/)\.{0,2}(\/|$)|\0/;
// Linux takes 128 KB in one argument.
const MOST_ARGUMENT_BYTES = 100_000;
const MOST_ARGUMENTS = 1000;
const MOST_LISTED = 50;

/** Finds the script that a call means, and fills in the placeholders that skills use for their own folder. */
export async function resolveScript(job: ScriptJob) {
  const { skill } = job;
  const stray = [skill.name, ...skill.files.map((file) => file.path), ...job.work.keys()].find((name) =>
    STRAY.test(name),
  );
  if (stray !== undefined) throw new Refusal(`The path ${JSON.stringify(stray)} does not stay within its folder.`);
  const path = findPath(skill, job.path);
  const language = languageOf(path) ?? languageOf(path, await firstLine(skill, path));
  if (!language) throw new Refusal(`"${path}" is not a script in a language that can run here. ${listScripts(skill)}`);

  const args = job.args.map((arg) => expand(skill, arg));
  if (args.some((arg) => arg.includes("\0"))) throw new Refusal("An argument cannot hold a NUL character.");
  if (args.length > MOST_ARGUMENTS || Buffer.byteLength(args.join("")) > MOST_ARGUMENT_BYTES) {
    throw new Refusal(`A script takes at most ${MOST_ARGUMENTS} arguments, of 100 KB in all. Use stdin or a file.`);
  }
  return { job: { ...job, path, args }, language };
}

function expand(skill: SkillFolder, text: string): string {
  const root = skillRoot(skill);
  const installed = /^(?:~\/|\$HOME\/|\.\/)?(?:\.\w+\/)?skills\/([^/]+)(?=\/)/;
  return text
    .replace(PLACEHOLDER, (match) => (/^\$\{?base_dir/i.test(match) ? match : root))
    .replace(installed, (match, name) => {
      const isOwnFile = skill.files.some(({ path }) => `${path}/`.startsWith(text.slice(match.length + 1)));
      return name === skill.name && isOwnFile ? root : match;
    });
}

function findPath(skill: SkillFolder, given: string): string {
  const path = posix.normalize(expand(skill, given.trim().replaceAll("\\", "/")));
  const parts = path.split("/");
  const belowFolder = parts.flatMap((part, index) =>
    part === skill.name || /^<.*>$/.test(part) ? [parts.slice(index + 1).join("/")] : [],
  );
  const found = [given, path, ...belowFolder].find((candidate) => skill.files.some((file) => file.path === candidate));
  if (found) return found;
  throw new Refusal(`The skill "${skill.name}" has no file "${given.slice(0, 200)}". ${listScripts(skill)}`);
}

async function firstLine(skill: SkillFolder, path: string): Promise<string> {
  return new TextDecoder().decode((await skill.readFile(path)).subarray(0, 200));
}

function listScripts(skill: SkillFolder): string {
  const paths = skill.files.filter(mayBeScript).map(({ path }) => path);
  if (paths.length === 0) return "It has no scripts.";
  const more = paths.length > MOST_LISTED ? ` and ${paths.length - MOST_LISTED} more` : "";
  return `Its scripts are: ${paths.slice(0, MOST_LISTED).join(", ")}${more}.`;
}
