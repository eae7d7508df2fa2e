// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the scripts are shell
import { spawn } from "node:child_process";
import { once } from "node:events";
import { afterAll, describe, expect, it } from "vitest";
import { createTestSandbox, processesNamed } from "../test-sandbox";

const { run, remove } = await createTestSandbox("portable");
afterAll(remove);

describe("the portable sandbox", { timeout: 60_000 }, () => {
  it("runs the shell as Bash would, with Python and Node in it", async () => {
    const script = [
      "set -euo pipefail",
      'here="$(realpath "$(dirname "${BASH_SOURCE[0]}")")"',
      'bye() { echo "bye $? $word"; }; trap bye EXIT; word=late',
      'call() { "$@"; }; call echo "$here"',
      "command -v python3 > /dev/null",
      `printf '\\xff\\x00' | "$here/b.py" é | node -e 'process.stdout.write(require("fs").readFileSync(0))'`,
      `python3 -c 'if 1:\n  import sys; sys.stdout.buffer.write(bytes([0, 200]))' > out.bin`,
      "exit 4",
    ].join("\n");
    const python = "#!/usr/bin/env python3\nimport sys\nprint(sys.stdin.buffer.read().hex(), sys.argv[1])";
    const result = await run({ "scripts/a.sh": script, "scripts/b.py": python });
    expect(result).toMatchObject({ stdout: "/skill/probe/scripts\nff00 é\nbye 4 late\n", stderr: "", exitCode: 4 });
    expect([...(result.work.get("out.bin") ?? [])]).toEqual([0, 200]);
  });

  it.each(["echo $((9007199254740993+0))", "n=3000000000; echo $(($n * $n % 7)); true", "echo a | od -t f8"])(
    "fails where it cannot give the right value: %s",
    async (script) => {
      const { problems, stderr, ...result } = await run({ "a.sh": script });
      expect(result).toMatchObject({ stdout: "", exitCode: 1 });
      expect(problems + stderr).toContain("portable sandbox");
    },
  );

  it("gives JavaScript Node's API, and fails it when its main function is rejected", async () => {
    const script = `import { createRequire } from "node:module";
import { execFileSync } from "node:child_process";
import { parseArgs } from "node:util";
import fs from "node:fs/promises";
const require = createRequire(import.meta.url);
await fs.writeFile("out.bin", Buffer.from("00c8", "hex"));
console.log(parseArgs({ options: { n: { type: "string" } } }).values, require("./b" + ".cjs"), execFileSync("echo", ["é a"]).length);
async function main() {
  await new Promise((resolve) => setTimeout(resolve, 5));
  throw new Error("late");
}
main();`;
    const result = await run({ "a.mjs": script, "b.cjs": "module.exports = __dirname" }, { args: ["--n=1"] });
    expect(result).toMatchObject({ stdout: "{ n: '1' } /skill/probe 5\n", exitCode: 1 });
    expect(result.stderr).toMatch(/^Error: late\n {4}at main \(\/skill\/probe\/a.mjs:10\)/);
    expect([...(result.work.get("out.bin") ?? [])]).toEqual([0, 200]);
  });

  it("prefers a script's own module to one that Python has loaded ahead", async () => {
    const files = { "a.py": "\uFEFFimport json\r\nif __name__ == '__main__':\r\n  print(json.n)", "json.py": "n = 12" };
    expect(await run(files)).toMatchObject({ stdout: "12\n", exitCode: 0 });
  });

  it("names what only the native sandbox can do", async () => {
    const access = { variables: { TOKEN: "secret" } };
    const result = await run(
      { "a.py": "import os, subprocess\nprint(os.getenv('TOKEN'))\nsubprocess.run('ls')" },
      { access },
    );
    expect(result.stdout).toBe("None\n");
    expect(result.problems).toEqual([expect.stringContaining("other programs"), expect.stringContaining("secrets")]);
  });

  it("ends a busy script when its server is killed", async () => {
    const source = `import { createPortableBackEnd } from ${JSON.stringify(new URL("./portable-back-end.ts", import.meta.url))};
const backEnd = createPortableBackEnd();
await backEnd.warm();
const skill = { name: "s", files: [{ path: "a.sh" }], readFile: async () => Buffer.from("while :; do :; done") };
const limits = { seconds: 600, memoryBytes: 2 ** 29, outputBytes: 1000, diskBytes: 1000 };
backEnd.run({ skill, limits, path: "a.sh", args: [], work: new Map(), signal: new AbortController().signal }, "shell");
setTimeout(() => console.log("running"), 300);`;
    const server = spawn(process.execPath, ["--import=tsx", "--input-type=module", "-e", source]);
    await once(server.stdout, "data");
    const children = () => processesNamed(`main.mjs ${server.pid} `);
    expect(children()).toHaveLength(1);
    server.kill("SIGKILL");
    await expect.poll(children, { timeout: 20_000 }).toEqual([]);
  });
});
