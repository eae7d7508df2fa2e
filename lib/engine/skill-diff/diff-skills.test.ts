import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, it, vi } from "vitest";
import { diffLines, newBudget } from "./diff-lines";
import { diffSkills } from "./diff-skills";
import { skillDiffSchema } from "./skill-diff-schema";

function snapshot(contents: Record<string, string>, executables: string[] = []) {
  const files = Object.entries(contents).map(([path, text]) => ({
    path,
    hash: createHash("sha256").update(text).digest("hex"),
    size: Buffer.byteLength(text),
    executable: executables.includes(path),
  }));
  return { files, readFile: vi.fn(async (path: string) => Buffer.from(contents[path] ?? "")) };
}
const manifest = (description: string, tools: string) =>
  `---\nname: a\ndescription: ${description}\nmetadata:\n  required-tools: ${tools}\n---\n`;

it("lists SKILL.md first, and calls out scripts, tools, hosts and the description", async () => {
  const same = { "notes.md": "https://known.example.com" };
  const urls = "https://KNOWN.example.com/a, https://known.example.com@new.example.net:8443. See http://b.example.org.";
  const diff = await diffSkills(
    snapshot({ ...same, "SKILL.md": manifest("Old", "a.b a.c"), "gone.sh": "x", "run.py": "1" }),
    snapshot(
      { ...same, "SKILL.md": manifest("New", "a.c a.d"), "A.md": urls, "run.py": "2", go: "#!/bin/sh", bin: "\0" },
      ["bin"],
    ),
  );
  expect(skillDiffSchema.parse(diff)).toEqual(diff);
  expect(diff.files).toMatchObject([
    { path: "SKILL.md", change: "changed", added: 2, removed: 2 },
    { path: "A.md", change: "added", sizeBefore: null },
    { path: "bin", executable: true, hunks: null, note: "This is a binary file." },
    { path: "go" },
    { path: "gone.sh", change: "removed", sizeAfter: null, removed: 1 },
    { path: "run.py", hunks: [{ oldStart: 1, newStart: 1, lines: ["-1", "+2"] }] },
  ]);
  expect(diff.callouts).toEqual({
    scriptsAdded: ["bin", "go"],
    scriptsChanged: ["run.py"],
    sourcesAdded: [],
    sourcesRemoved: [],
    toolsAdded: ["a.d"],
    toolsRemoved: ["a.b"],
    hostsAdded: ["b.example.org", "new.example.net"],
    descriptionChanged: true,
  });
});

it("reads no file whose hash is the same", async () => {
  const after = snapshot({ a: "1", b: "2" }, ["b"]);
  const diff = await diffSkills(snapshot({ a: "1", b: "2" }), after);
  expect(diff.files).toMatchObject([{ path: "b", executable: true, note: "Only the file's mode changed." }]);
  expect(diff.callouts.scriptsAdded).toEqual(["b"]);
  expect(after.readFile).not.toHaveBeenCalled();
});

it("claims no change of tools for a draft that cannot be read", async () => {
  const diff = await diffSkills(snapshot({ "SKILL.md": manifest("D", "a.b") }), snapshot({ "SKILL.md": "---\n" }));
  expect(diff.callouts).toMatchObject({ toolsRemoved: [], descriptionChanged: false });
  expect(diff.files[0]?.removed).toBe(5);
});

it.each([
  ["\ufeffa\r\n", /Only line endings or encoding/],
  ["b\r\n", /Line endings differ too/],
  ["x".repeat(3_000_000), /over 2 MB/],
  ["\n".repeat(200_000), /over 100,000 lines/],
  [Array.from({ length: 5_001 }, (_, n) => `http://h${n}.example.com`).join("\n"), /hosts were not checked/],
])("says what it leaves out (%#)", async (text, note) => {
  expect((await diffSkills(snapshot({ a: "a\n" }), snapshot({ a: text }))).files[0]?.note).toMatch(note);
});

it("bounds the output, and still counts lines and finds hosts", async () => {
  const big = "x".repeat(1_500_000);
  const diff = await diffSkills(null, snapshot({ a: big, b: big, c: `${big} https://example.com`, d: "small" }));
  expect(diff.files.map(({ hunks, added }) => [hunks !== null, added])).toEqual([
    [true, 1],
    [true, 1],
    [false, 1],
    [true, 1],
  ]);
  expect(diff.callouts.hostsAdded).toEqual(["example.com"]);
});

it("gives up on a pathological edit, and on the files after the time is spent", () => {
  const budget = { ...newBudget(), milliseconds: 1 };
  const [a, b] = ["a\n".repeat(40_000), "b\n".repeat(40_000)];
  expect(diffLines(a + b, b + a, budget).note).toMatch(/too many changes/);
  expect(diffLines("a", "b", budget).note).toMatch(/Not compared/);
});

it("gives hunks that turn the old lines into the new", () => {
  const lines = fc.array(fc.constantFrom("a", "b", "", "\\ c", "+d"), { size: "medium", maxLength: 30 });
  const text = (list: string[]) => list.map((line) => `${line}\n`).join("");
  const property = fc.property(lines, lines, (before, after) => {
    const result = [...before];
    for (const hunk of diffLines(text(before), text(after), newBudget()).hunks ?? []) {
      const without = (sign: string) => hunk.lines.filter((line) => line[0] !== sign).map((line) => line.slice(1));
      result.splice(hunk.newStart - 1, without("+").length, ...without("-"));
    }
    expect(result).toEqual(after);
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});
