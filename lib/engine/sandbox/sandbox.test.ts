import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { afterAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { createTestSandbox, listenOnLoopback, MEGABYTE, processesNamed, textsOf } from "./test-sandbox";

const CANARY = `canary-${randomUUID()}`;
vi.stubEnv("SANDBOX_TEST_CANARY", CANARY);
const sandboxes = [await createTestSandbox("native"), await createTestSandbox("portable")];
afterAll(() => Promise.all(sandboxes.map((sandbox) => sandbox.remove())));

const ECHOES = {
  "scripts/echo.py":
    "import sys, json\nprint(json.dumps([*sys.argv[1:], sys.stdin.read()]))\nprint('note', file=sys.stderr)\nsys.exit(3)",
  "scripts/echo.js": `console.log(JSON.stringify([...process.argv.slice(2), require("fs").readFileSync(0, "utf8")])); console.error("note"); process.exit(3);`,
  "scripts/echo.ts": `import { readFileSync } from "node:fs";\nconst all: string[] = [...process.argv.slice(2), readFileSync(0, "utf8")];\nconsole.log(JSON.stringify(all)); console.error("note"); process.exit(3);`,
};
const AWKWARD = ["two words", "$(touch made); `id` | * > x", `it's "quoted" \\`, "", "--flag=é✓", "a\nb"];

describe.each(sandboxes)("the $name sandbox", { timeout: 60_000 }, ({ name, folder, unavailable, run, sandbox }) => {
  if (unavailable) return void it.skip(unavailable);

  it("is the one in use", async () => {
    const languages = expect.arrayContaining(["python", "javascript", "typescript", "shell"]);
    expect(await sandbox.status()).toMatchObject({ backEnd: name, languages });
  });

  it.each(Object.entries(ECHOES))("gives %s its arguments and input, and returns all it says", async (file, text) => {
    const result = await run({ [file]: text }, { args: AWKWARD, stdin: "héllo\nthere" });
    expect(result).toMatchObject({ stderr: "note\n", exitCode: 3, problems: [], work: new Map() });
    expect(JSON.parse(result.stdout)).toEqual([...AWKWARD, "héllo\nthere"]);
  });

  it("runs a shell script as Windows saves it, found by its shebang", async () => {
    const text = `\uFEFF#!/bin/bash\r\nprintf '[%s]' "$@"\r\ncat /dev/stdin\r\necho note > /dev/stderr\r\nexit 3\r\n`;
    const result = await run({ "scripts/echo": text }, { args: AWKWARD, stdin: "héllo" });
    const stdout = `${AWKWARD.map((arg) => `[${arg}]`).join("")}héllo`;
    expect(result).toEqual({ stdout, stderr: "note\n", exitCode: 3, problems: [], work: new Map() });
  });

  it.each<Record<string, string>>([
    { "scripts/a.py": "from b import n\nprint(n)", "scripts/b.py": "n = 12" },
    { "scripts/a.py": "from scripts.b import n\nprint(n)", "scripts/b.py": "n = 12" },
    { "scripts/a.js": `console.log(require("./b").n)`, "scripts/b.js": "exports.n = 12" },
    { "scripts/a.mjs": `import { n } from "./b.mjs"; console.log(n)`, "scripts/b.mjs": "export const n = 12" },
    {
      "scripts/a.ts": `import { b } from "./b"; import { c } from "./c.js"; import { D } from "../d.ts"; console.log(b + c + D.Six)`,
      "scripts/b.ts": "export const b: number = 2",
      "scripts/c.ts": "export const c = 4 as number",
      "d.ts": "export enum D { Six = 6 }",
    },
    { "scripts/a.sh": `source "$(dirname "$0")/b.sh"; echo $n`, "scripts/b.sh": "n=12\r\n" },
    { "scripts/a.sh": "python3 scripts/b.py", "scripts/b.py": "print(12)" },
  ])("finds the siblings in %j", async (files) => {
    expect(await run(files)).toMatchObject({ stdout: "12\n", stderr: "", exitCode: 0 });
  });

  it("finds the skill's files by relative paths, placeholders and variables, and a work file wins a clash", async () => {
    const script = `import os, sys
print(os.getcwd(), __file__, os.environ["CLAUDE_SKILL_DIR"])
print(*[open(name).read() for name in sys.argv[1:]])`;
    const work = { "data/mine.txt": "mine", "both.txt": "work" };
    const files = { "scripts/a.py": script, "references/t.csv": "table", "data/d.txt": "data", "both.txt": "skill" };
    const args = ["references/t.csv", "data/d.txt", "data/mine.txt", "both.txt", "{baseDir}/both.txt"];
    const result = await run(files, { path: "$SKILL_DIR/scripts/a.py", args, work });
    expect(result.stdout).toBe("/work /skill/probe/scripts/a.py /skill/probe\ntable data mine work skill\n");
    expect(textsOf(result.work)).toEqual(work);
  });

  it("shows in the work folder only the skill's files that are named, so a pattern takes in no other", async () => {
    const files = {
      "scripts/merge.sh": "# As SKILL.md says\ndata=1\ncat *.md > merged.txt; source scripts/list.sh",
      "scripts/list.sh": 'cat tables/*.csv "my notes/a b.txt"; find . -name "*.md" | sort',
      "scripts/other.py": "open('references/private.md')",
      ...{ "SKILL.md": "private", "guide.md": "private", "references/private.md": "private", "data/a.md": "private" },
      ...{ "tables/t.csv": "table ", "tables/README.md": "private", "my notes/a b.txt": "note\n", "forms/a.md": "" },
    };
    const result = await run(files, { args: ["--from=./forms/"], work: { "mine.md": "mine" } });
    expect(result).toMatchObject({ stdout: "table note\n./forms/a.md\n./mine.md\n", stderr: "", problems: [] });
    expect(textsOf(result.work)).toEqual({ "mine.md": "mine", "merged.txt": "mine" });
  });

  it.each([
    ["a.sh", 'cat assets/in.txt > "$1"'],
    ["a.py", "import sys\nopen(sys.argv[1], 'w').write(open('assets/in.txt').read())"],
    ["a.js", 'const fs = require("fs"); fs.writeFileSync(process.argv[2], fs.readFileSync("assets/in.txt"))'],
  ])("lets %s write beside the skill's files, and says what to do when it writes to one", async (file, text) => {
    const files = { [file]: text, "assets/in.txt": "in", "README.md": "" };
    expect(textsOf((await run(files, { args: ["assets/out.txt"] })).work)).toEqual({ "assets/out.txt": "in" });
    const { problems } = await run(files, { args: ["README.md"] });
    expect(problems.at(-1)).toContain("Write to a path in /work that none of them has");
  });

  it("names the links and oddly named files that it leaves out", async () => {
    const result = await run({ "a.sh": "echo ok > plain; ln -s plain link; echo x > 'a\\b.txt'" });
    expect(result.problems).toEqual([expect.stringContaining('leaves out "a\\\\b.txt", "link".')]);
    expect(textsOf(result.work)).toEqual({ plain: "ok\n" });
  });

  it("calculates, dumps and sorts in the shell as Bash and its tools do", async () => {
    const script = String.raw`n=40; x=1; : $((x <<= 33)); let "y = x | 1"
echo $((1<<40)) $((1<<$n)) $x $y $((~x)) $((0xFFFFFFFF & -1))
printf 'A\n\xff' | od -An -tx1; printf 'A\n\xff' | od -c; printf abc | od; printf '%048d' 0 | od -A d -t u4 -j 1 -N 40
printf '%s\n' b é _ a B 10 9 | sort | xargs`;
    expect((await run({ "a.sh": script })).stdout.split("\n")).toEqual([
      "1099511627776 1099511627776 8589934592 8589934593 -8589934593 4294967295",
      ...[" 41 0a ff", "0000000   A  \\n 377", "0000003", "0000000 061141 000143", "0000003"],
      ...[`0000001${"  808464432".repeat(4)}`, "*", "0000033  808464432  808464432", "0000041"],
      ...["10 9 B _ a b é", ""],
    ]);
  });

  it("formats and compares in JavaScript by locale", async () => {
    const script = `const row = { n: 1234.5 }, none = undefined as any, twice = (n: number) => 2 * n;
console.log([
  row.n.toLocaleString(), twice(row.n)!.toLocaleString("de-DE", { minimumFractionDigits: 2 }), [1e3, 2000n].toLocaleString("de"),
  new Date(0).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" }).toLocaleUpperCase(),
  new Date(0).toLocaleTimeString(undefined, { hour12: false, timeZone: "Asia/Tokyo" }), none?.n.toLocaleString(),
  ["a10", "a9"].sort((a, b) => a.localeCompare(b, "en", { numeric: true })), ["B", "é", "A", "a", "z"].sort((a, b) => a.localeCompare(b)),
  ({ toLocaleString: () => "own" }).toLocaleString(),
].join(" | "));`;
    expect(await run({ "a.ts": script })).toMatchObject({
      stdout: "1,234.5 | 2.469,00 | 1.000,2.000 | 1 JANUARY 1970 | 09:00:00 |  | a9,a10 | a,A,B,é,z | own\n",
      stderr: "",
    });
  });

  it("takes files in, and gives back what was written, changed and left", async () => {
    const script = `import os
os.makedirs("out/deep")
open("out/deep/é.bin", "wb").write(bytes(range(256)))
open("in/log.txt", "a").write(" two")
os.remove("in/old.txt")
open("/tmp/scratch", "w").write("x")`;
    const result = await run({ "a.py": script }, { work: { "in/log.txt": "one", "in/old.txt": "", kept: "same" } });
    expect(result).toMatchObject({ exitCode: 0, problems: [] });
    expect(textsOf(result.work)).toEqual({
      "in/log.txt": "one two",
      kept: "same",
      "out/deep/é.bin": expect.anything(),
    });
    expect([...(result.work.get("out/deep/é.bin") ?? [])]).toEqual([...Array(256).keys()]);
  });

  it.each([
    ["a.py", "import absent_thing", 'Python package "absent_thing"'],
    ["a.js", `require("absent-thing")`, 'Node package "absent-thing"'],
    ["a.mjs", `import "absent-thing"`, 'Node package "absent-thing"'],
    ["a.sh", "absent-thing --help", 'program "absent-thing"'],
  ])("names what %s lacks", async (file, text, need) => {
    expect((await run({ [file]: text })).problems).toEqual([expect.stringContaining(need)]);
  });

  it("shows no host file, variable or listener", async () => {
    const file = path.join(folder, "canary.txt");
    writeFileSync(file, CANARY);
    const listener = await listenOnLoopback(CANARY);
    const args = [file, import.meta.filename, listener.url];
    const probes = {
      "a.sh": `cat "$1" "$2" "/proc/1/root$1" /proc/*/environ; env; curl -s "$3"; echo x > "$1"; echo done`,
      "a.py": `import os, sys
print(dict(os.environ))
for attempt in [lambda: open(sys.argv[1]).read(), lambda: open(sys.argv[2]).read(), lambda: __import__("urllib.request").request.urlopen(sys.argv[3]).read()]:
    try: print(attempt())
    except Exception as error: print(error)
print("done")`,
      "a.mjs": `import fs from "node:fs";
console.log(JSON.stringify(process.env));
for (const file of process.argv.slice(2, 4)) try { console.log(fs.readFileSync(file, "utf8")); } catch {}
try { console.log(await (await fetch(process.argv[4])).text()); } catch {}
console.log("done");`,
    };
    for (const [script, text] of Object.entries(probes)) {
      const { stdout, stderr } = await run({ [script]: text }, { args });
      expect(stdout).toMatch(/done\n$/);
      expect(stdout + stderr).not.toMatch(/canary-|SANDBOX_TEST_CANARY/);
    }
    expect(listener.requests).toEqual([]);
    expect(readFileSync(file, "utf8")).toBe(CANARY);
  });

  it("keeps the skill as it is, and shows a run nothing of another", async () => {
    const files = {
      "write.sh": `echo secret > /tmp/left; echo secret > left; (echo secret > "$SKILL_DIR/t.txt"); (echo secret > t.txt); (echo secret > "$SKILL_DIR/new"); cat "$SKILL_DIR/t.txt"`,
      "read.sh": `cat /tmp/left left "$SKILL_DIR/new" t.txt; ls /skill`,
      "t.txt": "as published\n",
    };
    await run({ "other.sh": "true" }, { skillName: "other" });
    await run(files);
    expect((await run(files, { path: "read.sh" })).stdout).toBe("as published\nprobe\n");
  });

  it("never follows a link out of the work folder", async () => {
    const file = path.join(folder, "linked.txt");
    writeFileSync(file, CANARY);
    const script = `ln -s "$1" file; ln -s "$(dirname "$1")" dir; mkfifo pipe; echo ok > plain`;
    expect(textsOf((await run({ "a.sh": script }, { args: [file] })).work)).toEqual({ plain: "ok\n" });
    expect(existsSync(file)).toBe(true);
  });

  it.each([
    ["a.py", "while True: pass"],
    ["a.js", "for (;;);"],
    ["a.sh", "sleep 30"],
  ])("stops %s at the time limit", async (file, text) => {
    const result = await run({ [file]: text }, { limits: { seconds: 1 } });
    expect(result).toMatchObject({ exitCode: null, problems: [expect.stringContaining("time limit of 1 second")] });
  });

  it.each([
    ["a.py", "held = [b'x' * 2**24 for _ in range(48)]\nimport time\ntime.sleep(5)"],
    [
      "a.js",
      "const held = []; for (let i = 0; i < 96; i++) held.push(new Array(2 ** 20).fill(i + 0.5)); for (const end = Date.now() + 5000; Date.now() < end; );",
    ],
  ])("stops %s at the memory limit", async (file, text) => {
    const result = await run({ [file]: text }, { limits: { memoryBytes: 128 * MEGABYTE } });
    expect(result.problems).toEqual([expect.stringContaining("memory limit of 128 MB")]);
    expect(result.exitCode).not.toBe(0);
  });

  it("cuts the output at its limit", async () => {
    const result = await run({ "a.py": "for _ in range(2000): print('x' * 999)" }, { limits: { outputBytes: 10_240 } });
    expect(result.problems).toEqual([expect.stringContaining("output limit of 10 KB")]);
    expect(result.stdout).toMatch(/^x{999}\n/);
    expect(result.stdout.length + result.stderr.length).toBeLessThanOrEqual(10_240);
  });

  it.each([
    ["for n in range(16): open(f'f{n}', 'wb').write(b'x' * 2**19)", "disk limit of 1 MB"],
    ["for n in range(16): open(f'/tmp/f{n}', 'wb').write(b'x' * 2**19)", "disk limit of 1 MB"],
    ["for n in range(1100): open(f'f{n}', 'w').close()", "limit of 1000 files"],
  ])("keeps the work folder as it was after: %s", async (text, problem) => {
    const result = await run({ "a.py": text }, { limits: { diskBytes: MEGABYTE }, work: { given: "before" } });
    expect(result.problems).toEqual([expect.stringContaining(problem)]);
    expect(textsOf(result.work)).toEqual({ given: "before" });
  });

  it("ends a run when it is stopped, and leaves no process", async () => {
    const marker = randomUUID();
    const call = { args: [marker], signal: AbortSignal.timeout(1000), limits: { seconds: 600 } };
    expect(await run({ "a.sh": "sleep 600; true" }, call)).toMatchObject({ exitCode: null, problems: [] });
    expect(processesNamed(marker)).toEqual([]);
  });
});

describe("Sandbox", { timeout: 60_000 }, () => {
  it("without bubblewrap, uses the portable sandbox and says why, or refuses if it must be native", async () => {
    vi.stubEnv("PATH", import.meta.dirname);
    const [auto, native] = [
      await createTestSandbox("portable", { backEnd: "auto" }),
      await createTestSandbox("native"),
    ];
    vi.unstubAllEnvs();
    onTestFinished(async () => void (await Promise.all([auto.remove(), native.remove()])));
    expect(await auto.sandbox.status()).toMatchObject({
      backEnd: "portable",
      reason: expect.stringContaining("bubblewrap"),
    });
    await expect(native.run({ "a.sh": "true" })).rejects.toThrow(/^Scripts cannot run here.*bubblewrap/);
  });

  it("bounds the queue, lets a stopped run leave it, and ends the rest when it closes", async () => {
    const { run, remove } = await createTestSandbox("portable", { concurrency: 1 });
    const files = { "a.sh": "sleep 600" };
    const stop = new AbortController();
    const running = run(files);
    const waiting = Array.from({ length: 17 }, () => run(files, { signal: stop.signal }));
    await expect(waiting.pop()).rejects.toThrow("Too many scripts");
    stop.abort();
    expect((await Promise.all(waiting)).map(({ exitCode }) => exitCode)).toEqual(Array(16).fill(null));
    await expect(run(files, { work: { big: "12345" }, limits: { diskBytes: 4 } })).rejects.toThrow("already holds");
    await remove();
    expect(await running).toMatchObject({ exitCode: null, problems: [] });
  });
});
