import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { findPython } from "@/lib/engine/sandbox/native/python";
import { createPortableBackEnd } from "@/lib/engine/sandbox/portable/portable-back-end";
import { Sandbox } from "@/lib/engine/sandbox/sandbox";
import { skillOfTexts } from "@/lib/engine/sandbox/skill-of-texts";
import { DEFAULT_SCRIPT_LIMITS, type ScriptJob } from "@/lib/engine/sandbox/types";
import { ms, printTable, roundRobin } from "./measure";

const FILES = {
  "convert.py": `import argparse, csv, json
parser = argparse.ArgumentParser()
parser.add_argument("miles", type=float)
factors = dict(csv.reader(open("factors.csv")))
print(json.dumps({"km": round(parser.parse_args().miles * float(factors["mile"]), 4)}))`,
  "factors.csv": "mile,1.609344\n",
  "bare.py": `print('{"km": 42.1648}')`,
};

const jobOf = (script: string): ScriptJob => ({
  skill: skillOfTexts("units", FILES),
  path: script,
  args: ["26.2"],
  work: new Map(),
  limits: DEFAULT_SCRIPT_LIMITS,
  signal: new AbortController().signal,
});

const check = async (run: Promise<{ stdout: string }>) => assert.equal((await run).stdout, '{"km": 42.1648}\n');

export async function benchScripts(): Promise<void> {
  const rows = [...(await nativeRows()), await portableRow()];
  printTable("A Python script (p50 / p95)", ["Case", "Time", "Compared with", "Its time", "Ratio"], rows);
}

async function nativeRows(): Promise<string[][]> {
  const folder = await mkdtemp(path.join(tmpdir(), "skillyard-bench-"));
  const sandbox = new Sandbox({ cacheDir: path.join(folder, "cache"), backEnd: "native" });
  try {
    const [{ reason }, python] = await Promise.all([sandbox.status(), findPython()]);
    if (reason || !python) return [["Native", reason ?? "Python is not installed.", "–", "–", "–"]];
    for (const [name, text] of Object.entries(FILES)) await writeFile(path.join(folder, name), text);
    const compare = async (name: string, script: string, warm: boolean) => {
      const job = jobOf(script);
      const timings = await roundRobin(100, {
        "(before)": async () => warm && (await sandbox.warm(job)),
        [name]: () => check(sandbox.run(job)),
        "No sandbox": () => check(promisify(execFile)(python.program, [script, "26.2"], { cwd: folder })),
      });
      return rowOf(timings.slice(1));
    };
    return [
      await compare("Native, not built ahead", "convert.py", false),
      await compare("Native", "convert.py", true),
      await compare("Native, one `print`", "bare.py", true),
    ];
  } finally {
    await sandbox.close();
    await rm(folder, { recursive: true });
  }
}

async function portableRow(): Promise<string[]> {
  const job = { ...jobOf("convert.py"), links: ["factors.csv"] };
  const started = createPortableBackEnd();
  let cold = createPortableBackEnd();
  // Each run starts a spare process, which must not compete with the next case.
  const settle = async () => {
    await cold.close();
    cold = createPortableBackEnd();
    await started.warm();
  };
  try {
    const timings = await roundRobin(10, {
      "(before)": settle,
      Portable: () => check(started.run(job, "python")),
      "(between)": settle,
      "A cold start": () => check(cold.run(job, "python")),
    });
    return rowOf(timings.filter(({ name }) => !name.startsWith("(")));
  } finally {
    await Promise.all([started.close(), cold.close()]);
  }
}

function rowOf([measured, baseline]: Awaited<ReturnType<typeof roundRobin>>): string[] {
  const cells = [measured, baseline].flatMap(({ name, p50, p95 }) => [name, `${ms(p50)} / ${ms(p95)}`]);
  return [...cells, (measured.p50 / baseline.p50).toFixed(2)];
}
