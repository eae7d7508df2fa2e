import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";
import { Sandbox, type SandboxOptions } from "./sandbox";
import { skillOfTexts } from "./skill-of-texts";
import { type BackEndName, DEFAULT_SCRIPT_LIMITS, type ScriptJob, type ScriptLimits, type WorkFolder } from "./types";

export const MEGABYTE = 1024 * 1024;

type Call = Partial<Omit<ScriptJob, "work" | "limits">> & {
  skillName?: string;
  work?: Record<string, string>;
  limits?: Partial<ScriptLimits>;
};

export async function createTestSandbox(name: BackEndName, options: Partial<SandboxOptions> = {}) {
  const folder = await mkdtemp(path.join(tmpdir(), "skillyard-sandbox-"));
  const sandbox = new Sandbox({ cacheDir: path.join(folder, "cache"), backEnd: name, ...options });
  const { backEnd, reason } = await sandbox.status();
  return {
    name,
    folder,
    sandbox,
    /** Why its tests are skipped. In CI they never are. */
    unavailable: backEnd || process.env.CI ? null : reason,
    /** Runs the first of the files, unless the call names another. */
    run: (files: Record<string, string>, { skillName = "probe", work = {}, limits, ...call }: Call = {}) =>
      sandbox.run({
        skill: skillOfTexts(skillName, files),
        path: Object.keys(files)[0] ?? "",
        args: [],
        signal: new AbortController().signal,
        work: new Map(Object.entries(work).map(([file, text]) => [file, Buffer.from(text)])),
        limits: { ...DEFAULT_SCRIPT_LIMITS, ...limits },
        ...call,
      }),
    async remove() {
      await sandbox.close();
      await rm(folder, { recursive: true, force: true });
    },
  };
}

export const textsOf = (work: WorkFolder) =>
  Object.fromEntries([...work].map(([file, bytes]) => [file, Buffer.from(bytes).toString()]));

export async function listenOnLoopback(answer: string) {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    requests.push(`${request.headers.host}${request.url}`);
    response.end(answer);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const { port } = server.address() as AddressInfo;
  return { port, url: `http://127.0.0.1:${port}/`, requests };
}

/** The command lines on this machine that hold the marker. */
export function processesNamed(marker: string): string[] {
  const lines = spawnSync("ps", ["-A", "-ww", "-o", "args"], { encoding: "utf8" }).stdout.split("\n");
  return lines.filter((line) => line.includes(marker));
}
