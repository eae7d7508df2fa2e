import { expect, it } from "vitest";
import { skillLinks } from "./skill-links";
import { skillOfTexts } from "./skill-of-texts";

const FILES = { "SKILL.md": "", "README.md": "", "data/a.csv": "", "data/b.md": "", "data/LICENSE.txt": "" };
const FOLDER = ["data/a.csv", "data/b.md"];

it.each([
  ['open("./data/a.csv")', ["data/a.csv"]],
  ['open(f"data/{name}.csv")', FOLDER],
  ['os.path.join("data", name)', FOLDER],
  ["cat SKILL.md", ["SKILL.md"]],
  ["from lib import table", ["data/a.csv"]],
  ['"""Usage:\nsee SKILL.md\n"""\n# and data/b.md', []],
  ['data = row["data"] or {"data": 1}; glob("**/*.md")', []],
  ['Path(__file__).parent / "data"; join(__dirname, "..", "data"); "$SKILL_DIR/data"', []],
  ['echo hi > README.md; open("README.md", "w")', []],
])("for the script %j, links %j", async (code, links) => {
  const skill = skillOfTexts("s", { ...FILES, "run.py": code, "lib/table.py": "open('data/a.csv')" });
  expect(await skillLinks({ skill, path: "run.py", args: [], work: new Map() })).toEqual(links);
});
