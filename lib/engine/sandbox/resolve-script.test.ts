// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the placeholders that skills use
import { expect, it } from "vitest";
import { resolveScript } from "./resolve-script";
import { skillOfTexts } from "./skill-of-texts";
import { DEFAULT_SCRIPT_LIMITS as limits } from "./types";

const skill = skillOfTexts("units", { "scripts/a.py": "", "scripts/b": "#!/usr/bin/env node", "SKILL.md": "" });
const resolve = (path: string, args: string[] = [], work = new Map()) =>
  resolveScript({ skill, path, args, work, limits, signal: new AbortController().signal });

it.each([
  "/skill/units",
  "{baseDir}",
  "${CLAUDE_SKILL_DIR}",
  "$SKILL_DIR",
  "<skill-dir>",
  "<SKILL_DIR>",
  "<this-skill-path>",
  "<skill>",
  "skills/units",
  "~/.claude/skills/units",
])("reads %s as the skill's folder, in the path and in arguments", async (prefix) => {
  const { job } = await resolve(`${prefix}/scripts/a.py`, [`${prefix}/SKILL.md`]);
  expect(job).toMatchObject({ path: "scripts/a.py", args: ["/skill/units/SKILL.md"] });
});

it.each(["./scripts/b", "units/scripts/b", "scripts\\b", "/path/to/units/scripts/b"])("finds %s", async (path) => {
  expect(await resolve(path)).toMatchObject({ job: { path: "scripts/b" }, language: "javascript" });
});

it("fills in a placeholder that is a whole argument, or an option's value", async () => {
  const { job } = await resolve("scripts/a.py", ["{baseDir}", "--in={baseDir}/SKILL.md"]);
  expect(job.args).toEqual(["/skill/units", "--in=/skill/units/SKILL.md"]);
});

it("leaves other arguments as they are", async () => {
  const args = ["<skill>", "$SKILL_DIRS", "$HOME", "skills/other/SKILL.md", "skills/units/new.md", "$BASE_DIR"];
  args.push("Hello {base_dir} and <basedir>", "{baseDir} is a word", "see {baseDir}/SKILL.md");
  expect((await resolve("scripts/a.py", args)).job.args).toEqual(args);
});

it("refuses what cannot run, and says why", async () => {
  await expect(resolve("../a.py")).rejects.toThrow('no file "../a.py". Its scripts are: scripts/a.py, scripts/b.');
  await expect(resolve("SKILL.md")).rejects.toThrow("is not a script");
  await expect(resolve("scripts/a.py", ["a\0b"])).rejects.toThrow("NUL");
  await expect(resolve("scripts/a.py", ["x".repeat(200_000)])).rejects.toThrow("100 KB");
  await expect(resolve("scripts/a.py", [], new Map([["../x", Buffer.of()]]))).rejects.toThrow("within its folder");
});
