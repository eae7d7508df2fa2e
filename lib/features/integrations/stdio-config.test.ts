import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { apply } from "@/e2e/support/api-helpers";
import { boundLookup, storedText } from "@/e2e/support/config-helpers";
import { startWorkspace } from "@/e2e/support/test-workspace";

const prod = { integration: "crm", name: "prod" };
const KEY = "stdio-key-51c7";
const SERVER = path.resolve("e2e/support/stdio-server.mjs");

async function arrange() {
  const workspace = await startWorkspace();
  await workspace.api.integrations.create({ name: "crm", type: "mcp" });
  const env = { CALL_LOG: path.join(workspace.dataDir, "calls.log") };
  const stdio = { command: process.execPath, args: [SERVER, "$HOME; two words"], env, secretEnv: { API_KEY: KEY } };
  return Object.assign(workspace, { stdio, config: { kind: "IntegrationConfig", ...prod, stdio } });
}

const hasEnded = (pid) => vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow("ESRCH"), 10_000);

test("a program gets only what it was given, is restarted without a repeated call, and ends with its config or the server", async () => {
  const workspace = await arrange();
  const { api, stdio, config } = workspace;
  vi.stubEnv("SKILLYARD_SECRET", "the workspace's own key");
  onTestFinished(() => vi.unstubAllEnvs());
  await apply(api, config);
  expect((await apply(api, config)).items[0].outcome).toBe("unchanged");
  const started = async () => JSON.parse((await (await boundLookup(workspace.server.platform))()).output);

  const first = await started();
  expect(first).toMatchObject({ args: ["$HOME; two words"], env: { ...stdio.env, API_KEY: "[redacted]" } });
  const inherited = Object.keys(first.env).filter(
    (name) => !/^(HOME|LOGNAME|PATH|SHELL|TERM|USER|__CF_\w+)$/.test(name),
  );
  expect(inherited.sort()).toEqual(["API_KEY", "CALL_LOG"]);
  expect((await started()).pid).toBe(first.pid);

  expect(await (await boundLookup(workspace.server.platform))("fatal")).toEqual({
    isError: true,
    output: expect.stringMatching(/may have run.*Out of memory with \[redacted\]$/),
  });
  expect(await readFile(stdio.env.CALL_LOG, "utf8")).toBe("called\n");
  const second = await started();
  process.kill(second.pid);
  await hasEnded(second.pid);
  const third = await started();

  await api.configs.update({ ...prod, stdio: { ...stdio, env: {}, secretEnv: { API_KEY: null } } });
  await hasEnded(third.pid);
  const fourth = await started();
  expect(fourth.env.API_KEY).toBe("[redacted]");
  await workspace.restart();
  await hasEnded(fourth.pid);
  const told = JSON.stringify([await api.integrations.list(), await api.audit.list({})]);
  expect((told + (await storedText(workspace.dataDir))).includes(KEY)).toBe(false);
});

test("a program that fails says why, and its secrets do not follow a new command", async () => {
  const { api, stdio } = await arrange();
  const everything = createRequire(import.meta.url).resolve("@modelcontextprotocol/server-everything/dist/index.js");
  expect(await api.configs.create({ ...prod, stdio: { ...stdio, args: [everything] } })).toMatchObject({
    status: "ok",
  });
  const save = (changes) => api.configs.update({ ...prod, stdio: { ...stdio, ...changes } });
  expect(await save({ secretEnv: { API_KEY: null } })).toMatchObject({
    status: "credential_missing",
    message: "No value has been entered for API_KEY.",
  });
  const script = "console.error('noise '.repeat(9000), 'Bad key', process.env.API_KEY); process.exitCode = 1";
  const { status, message } = await save({ args: ["-e", script], secretEnv: { API_KEY: "two\nlines" } });
  expect([status, message]).toEqual([
    "unreachable",
    expect.stringMatching(/^The program did not start.{0,1100}Bad key \[redacted\]\.$/),
  ]);
  expect((await save({ command: "./missing" })).message).toContain('"./missing" was not found');
});

test("only a workspace admin decides what is run", async () => {
  const { api, stdio, config, serviceAccount, server } = await arrange();
  const manager = await serviceAccount("manager");
  const lacking = { ...stdio, secretEnv: { API_KEY: null } };
  await apply(api, { ...config, stdio: lacking, grants: [{ to: "service:manager", role: "manager" }] });
  await manager.configs.create({ ...prod, name: "mine", url: server.url });
  for (const attempt of [
    () => manager.configs.create({ ...prod, name: "new", stdio }),
    () => manager.configs.update({ ...prod, name: "mine", stdio }),
    () => manager.configs.update({ ...prod, stdio }),
    () => manager.configs.update({ ...prod, url: server.url }),
    () => apply(manager, config),
  ]) {
    await expect(attempt()).rejects.toThrow("Only a workspace admin");
  }
  await expect(api.configs.update({ ...prod, stdio, url: server.url })).rejects.toThrow("either an address");
});
