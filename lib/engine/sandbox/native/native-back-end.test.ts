import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import path from "node:path";
import { afterAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { skillOfTexts } from "../skill-of-texts";
import { createTestSandbox, listenOnLoopback, MEGABYTE, processesNamed, textsOf } from "../test-sandbox";
import { DEFAULT_SCRIPT_LIMITS } from "../types";

const { run, folder, unavailable, remove, sandbox } = await createTestSandbox("native");
afterAll(remove);

describe("what only the native sandbox has", { timeout: 60_000 }, () => {
  if (unavailable) return void it.skip(unavailable);

  it("gives a script no privilege, no new user namespace, and nothing to write on but its folders", async () => {
    const script = `grep -E '^Cap(Prm|Eff|Amb)|^NoNewPrivs' /proc/self/status | tr -d '\\t\\n'; echo
id -u
cut -d' ' -f6 /proc/self/stat
unshare --user true 2>/dev/null && echo nested
for dir in / /dev /etc /usr/lib /sandbox/bin /skill "$SKILL_DIR"; do touch "$dir/made" 2>/dev/null && echo "wrote $dir"; done
ls -d /etc/passwd /etc/shadow /usr/src /home/*/.profile /root/.profile /var /sys 2>/dev/null
ls /proc/self/fd | xargs`;
    const none = "0".repeat(16);
    const privileges = `CapPrm:${none}CapEff:${none}CapAmb:${none}NoNewPrivs:1`;
    expect((await run({ "a.sh": script })).stdout).toBe(`${privileges}\n65534\n1\n0 1 2 3\n`);
  });

  it("gives a sandbox that was built ahead to one script, of that skill only", async () => {
    const script = (word) => ({
      "a.sh": `echo ${word} "$@" $(ls /tmp); cat "$SKILL_DIR/a.sh" | grep -c ${word}; touch /tmp/used`,
    });
    const setting = (word) => ({ skill: skillOfTexts("probe", script(word)), limits: DEFAULT_SCRIPT_LIMITS });
    const job = { path: "a.sh", args: ["", "a b"], work: new Map(), signal: new AbortController().signal };
    await sandbox.warm(setting("first"));
    for (const word of ["second", "first", "first"]) {
      expect((await sandbox.run({ ...job, ...setting(word) })).stdout).toBe(`${word}  a b\n1\n`);
    }
  });

  it.each([
    ["for n in $(seq 80); do sleep 20 & done; wait", "limit of 64 processes"],
    [
      `for n in 1 2 3 4; do python3 -c "import time; x = b'x' * 50_000_000; time.sleep(20)" & done; wait`,
      "memory limit",
    ],
    ["head -c 700K /dev/zero | tee /tmp/a > /dev/shm/a", "disk limit"],
    ["truncate -s 1G sparse", "disk limit"],
    ["head -c 700K /dev/zero > a; ln a b", "disk limit"],
    ["cd /tmp; seq 6000 | xargs mkdir; sleep 20", "limit of 1000 files"],
  ])("caps: %s", async (script, problem) => {
    const result = await run({ "a.sh": script }, { limits: { memoryBytes: 128 * MEGABYTE, diskBytes: MEGABYTE } });
    expect(result).toMatchObject({ problems: [expect.stringContaining(problem)], work: new Map() });
  });

  it("counts once the memory that forked children share", async () => {
    const script = `import multiprocessing, time
held = b"x" * 60_000_000
with multiprocessing.get_context("fork").Pool(3) as pool: pool.map(time.sleep, [0.3] * 3)`;
    const result = await run({ "a.py": script }, { limits: { memoryBytes: 128 * MEGABYTE } });
    expect(result).toMatchObject({ exitCode: 0, problems: [] });
  });

  it("names what it leaves out of the work folder, and reads what the script locked", async () => {
    const script = `mkfifo pipe; ln -s /etc link; touch $'\\xff' $'new\\nline'; mkdir d; echo ok > d/f; chmod 0 d/f d .`;
    const result = await run({ "a.sh": script });
    expect(textsOf(result.work)).toEqual({ "d/f": "ok\n" });
    for (const name of ['"pipe"', '"link"', '"new\\nline"', '"\uFFFD"']) expect(result.problems[0]).toContain(name);
  });

  it.each([
    ["its own end", "", {}],
    ["the time limit", "sleep 600", { seconds: 1 }],
  ])("ends a script's background children at %s", async (_, rest, limits) => {
    const marker = randomUUID();
    const script = `setsid bash -c 'touch up; sleep 600; true' "$1" & until [ -e up ]; do sleep 0.01; done; ${rest}`;
    expect((await run({ "a.sh": script }, { args: [marker], limits })).work.has("up")).toBe(true);
    expect(processesNamed(marker)).toEqual([]);
  });

  it("dies with a server that is killed", async () => {
    const marker = randomUUID();
    const code = `
      import { Sandbox } from "./lib/engine/sandbox/sandbox.ts";
      import { skillOfTexts } from "./lib/engine/sandbox/skill-of-texts.ts";
      import { DEFAULT_SCRIPT_LIMITS as limits } from "./lib/engine/sandbox/types.ts";
      const skill = skillOfTexts("probe", { "a.sh": 'exec -a "running-$1" sleep 60' });
      const job = { skill, limits, path: "a.sh", args: [process.env.MARKER], work: new Map(), signal: new AbortController().signal };
      await new Sandbox({ cacheDir: process.argv[1], backEnd: "native" }).run(job);`;
    const server = spawn(
      process.execPath,
      ["--import=tsx", "--input-type=module", "-e", code, path.join(folder, "c")],
      {
        env: { ...process.env, MARKER: marker },
      },
    );
    onTestFinished(() => void server.kill("SIGKILL"));
    await vi.waitFor(() => expect(processesNamed(`running-${marker}`)).toHaveLength(1), {
      timeout: 40_000,
      interval: 200,
    });
    server.kill("SIGKILL");
    await vi.waitFor(() => expect(processesNamed(marker)).toEqual([]), 10_000);
  });

  it("runs TypeScript written for CommonJS, and names a program that Python or Node lacks", async () => {
    const files = {
      "a.ts": `import { n } from "./b";\nif (require.main === module) console.log(n, __dirname);`,
      "b.ts": "export const n: number = 12",
      "a.py": "import subprocess\nsubprocess.run(['absent-thing'])",
      "a.js": `require("child_process").execFileSync("absent-thing")`,
    };
    expect(await run(files)).toMatchObject({ stdout: "12 /skill/probe\n", stderr: "" });
    for (const script of ["a.py", "a.js"]) {
      expect((await run(files, { path: script })).problems).toEqual([
        expect.stringContaining('program "absent-thing"'),
      ]);
    }
  });

  it("runs PowerShell where it is installed, and says so where it is not", async () => {
    const running = run({ "a.ps1": "Write-Output $args[0]" }, { args: ["two words"] });
    if ((await sandbox.status()).languages.includes("powershell")) expect((await running).stdout).toBe("two words\n");
    else await expect(running).rejects.toThrow("PowerShell is not installed");
  });

  it("sets the granted variables, on no command line", async () => {
    const secret = `${randomUUID()} '"$x\n`;
    const script = `printf %s "$TOKEN"; cat /proc/*/cmdline >&2`;
    const result = await run({ "a.sh": script }, { access: { variables: { TOKEN: secret } } });
    expect(result.stdout).toBe(secret);
    expect(result.stderr).not.toContain(secret.slice(0, 36));
    await expect(run({ "a.sh": "" }, { access: { variables: { "A=B": "" } } })).rejects.toThrow("cannot be set");
  });

  it("shows a Python environment read-only, without a private folder that lies in it", async () => {
    const venv = path.join(folder, "venv");
    execFileSync("python3", ["-m", "venv", "--without-pip", venv]);
    const question = "import site; print(site.getsitepackages()[0], end='')";
    const packages = execFileSync(`${venv}/bin/python`, ["-c", question], { encoding: "utf8" });
    writeFileSync(`${packages}/extra.py`, "n = 12");
    mkdirSync(`${packages}/data`);
    writeFileSync(`${packages}/data/secret`, "canary");
    const other = await createTestSandbox("native", { privateDirs: [`${packages}/data`] });
    onTestFinished(other.remove);

    const files = {
      "a.py": "import extra; print(extra.n)",
      "a.sh": `python3 a.py; cat "$1/data/secret"; touch "$1/new" || echo kept`,
    };
    const call = { access: { pythonEnvironment: venv }, args: [packages] };
    expect((await other.run(files, call)).stdout).toBe("12\n");
    expect((await other.run(files, { ...call, path: "a.sh" })).stdout).toBe("12\nkept\n");
    expect((await other.run(files)).problems).toEqual([expect.stringContaining('"extra"')]);
    await expect(run(files, { access: { pythonEnvironment: folder } })).rejects.toThrow("not a virtual environment");
  });

  it("reaches the network through `connect` alone, and names a refused host", async () => {
    const listener = await listenOnLoopback("hello");
    const access = {
      async connect(host: string) {
        if (host !== "allowed.test") throw new Error("It is not a listed host.");
        return connect(listener.port, "127.0.0.1");
      },
    };
    const python = `import sys, socket, urllib.request
print(urllib.request.urlopen("http://allowed.test/python?a=1").read().decode())
for attempt in [lambda: urllib.request.urlopen("https://refused.test/"), lambda: socket.create_connection(("127.0.0.1", int(sys.argv[1])))]:
    try: attempt()
    except OSError: print("refused")`;
    expect(await run({ "a.py": python }, { access, args: [`${listener.port}`] })).toMatchObject({
      stdout: "hello\nrefused\nrefused\n",
      problems: ["The script could not connect to refused.test:443. It is not a listed host."],
    });
    const node = `console.log(await (await fetch("http://allowed.test/node")).text())`;
    expect(await run({ "a.mjs": node }, { access })).toMatchObject({ stdout: "hello\n", stderr: "" });
    expect(listener.requests).toEqual(["allowed.test/python?a=1", "allowed.test/node"]);
  });
});
