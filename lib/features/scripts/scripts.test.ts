import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, realpath, rm, symlink, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { apply, publish, skillText } from "@/e2e/support/api-helpers";
import { storedText } from "@/e2e/support/config-helpers";
import { CRM_TOKEN, crmConfig, helpdeskAgent } from "@/e2e/support/helpdesk-scenario";
import { startHelpdesk } from "@/e2e/support/test-workspace";
import { findHostGrant, hostSchema, secretVariableSchema } from "./grant-names";
import { removeSecrets } from "./remove-secrets";
import { Scripts } from "./scripts";

const PROBE = `import os, sys, urllib.request
token = os.environ.get("CRM_TOKEN", "none")
print("token", token)
print("token", token, file=sys.stderr)
open("token.txt", "w").write(token)
for url in sys.argv[1:]:
    try: print(urllib.request.urlopen(urllib.request.Request(url, headers={"x-token": token})).read().decode())
    except OSError: print("unreachable")
`;
const probe = (body = "One") => ({
  "SKILL.md": skillText("probe", { body }),
  "probe.py": PROBE,
  "wait.sh": "sleep 600",
  "greet.py": "import greeting",
});
const first = { ref: "support/probe@1" };
const secret = { ...first, variable: "CRM_TOKEN", integration: "crm", config: "prod" };

async function listen() {
  const tokens = [];
  const server = createServer((request, response) => {
    tokens.push(request.headers["x-token"]);
    response.end("reached");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const { port } = server.address();
  return { tokens, port, host: `127.0.0.1:${port}`, url: `http://127.0.0.1:${port}/` };
}

async function arrange(replies = []) {
  const workspace = await startHelpdesk(replies);
  await publish(workspace.api, "support", probe());
  const { platform } = workspace.server;
  const scripts = platform.service(Scripts);
  async function run(number, args = [], path = "probe.py") {
    const where = { skill: { name: "probe" }, number };
    const version = await platform.database.read.skillVersion.findFirstOrThrow({ where });
    return scripts.run("probe", version, { path, args, work: new Map(), signal: new AbortController().signal });
  }
  const isNative = async () => (await scripts.status()).backEnd === "native";
  return Object.assign(workspace, { run, isNative });
}

test("hosts and secrets reach one version's scripts from the next run, and the secret is never stored", async ({
  skip,
}) => {
  const call = { name: "run_skill_script", input: { skill: "probe", path: "probe.py", args: [] } };
  const { api, run, isNative, chat, dataDir } = await arrange([{ toolCalls: [call] }]);
  skip(!(await isNative()), "Grants need the native sandbox");
  const [listed, other] = [await listen(), await listen()];
  const NOTHING = "token none\nunreachable\n";
  expect((await run(1, [listed.url])).stdout).toBe(NOTHING);

  await api.scripts.allowHost({ ...first, host: listed.host });
  await api.scripts.bindSecret(secret);
  const granted = await run(1, [listed.url, other.url]);
  expect(granted).toMatchObject({ stdout: "token [redacted]\nreached\nunreachable\n", stderr: "token [redacted]\n" });
  expect(Buffer.from(granted.work.get("token.txt")).toString()).toBe("[redacted]");
  expect(granted.problems.join()).toContain(`may not reach ${other.host}`);

  await apply(api, helpdeskAgent({ ref: first.ref, bindings: {} }));
  expect(JSON.stringify(await chat("/probe Go"))).toContain("token [redacted]");
  expect(await storedText(dataDir)).not.toContain(CRM_TOKEN);

  const draft = { id: (await api.drafts.open(first)).id, path: "probe.py", args: [listed.url] };
  expect((await api.scripts.runDraft(draft)).stdout).toBe(NOTHING);
  await publish(api, "support", probe("Two"));
  expect((await run(2, [listed.url])).stdout).toBe(NOTHING);
  await api.skills.block({ ...first, reason: "Leaks" });
  expect((await run(1, [listed.url])).stdout).toBe(NOTHING);
  await expect(api.scripts.runDraft(draft)).rejects.toThrow("blocked");
  await expect(api.scripts.bindSecret(secret)).rejects.toThrow("blocked");
  await api.skills.unblock(first);
  await api.scripts.revoke({ ...first, kind: "host", name: listed.host });
  expect((await run(1, [listed.url])).stdout).toBe("token [redacted]\nunreachable\n");
  expect([listed.tokens, other.tokens]).toEqual([[CRM_TOKEN], []]);
});

test("a grant stops with its giver's rights, a move, or a change of its config's address or kind", async () => {
  const { api, crm, run, serviceAccount } = await arrange();
  const [manager, reader] = [await serviceAccount("manager"), await serviceAccount("reader")];
  const repository = { kind: "repository", id: (await api.repositories.list()).items[0].id, to: "everyone" };
  const config = {
    kind: "config",
    id: (await api.integrations.get({ name: "crm" })).configs[0].id,
    to: "service:manager",
  };
  const states = async () => (await api.scripts.grants()).items.map(({ suspended }) => suspended);
  await api.access.grant({ ...repository, role: "viewer" });
  await api.access.grant({ ...config, role: "manager" });
  await expect(manager.scripts.bindSecret({ ...secret, ref: "support/probe" })).rejects.toThrow("by its number");
  await manager.scripts.bindSecret(secret);
  expect((await reader.scripts.ofSkill(first)).grants).toMatchObject([
    { config: null, suspended: null, mayRevoke: false },
  ]);
  await expect(reader.scripts.revoke({ ...first, kind: "secret", name: "CRM_TOKEN" })).rejects.toThrow("Only an admin");

  await api.access.revoke(repository);
  expect(await states()).toEqual(["Whoever granted it can no longer read the skill."]);
  await api.access.grant({ ...config, role: "user" });
  expect(await states()).toEqual(["Whoever granted it no longer manages the config."]);
  expect((await run(1)).stdout).toBe("token none\n");
  await api.scripts.bindSecret(secret);
  await apply(api, crmConfig(crm.url, "a-new-token"));
  expect(await states()).toEqual([null]);

  await api.repositories.create({ name: "open" });
  await api.skills.move({ ref: "support/probe", repository: "open" });
  expect(await states()).toEqual(["The skill has moved to another repository since."]);

  const moved = { ...secret, ref: "open/probe@1" };
  const elsewhere = crmConfig(`${crm.url}/v2`);
  for (const changed of [elsewhere, { ...elsewhere, auth: { type: "none" } }]) {
    await api.scripts.bindSecret(moved);
    expect(await states()).toEqual([null]);
    await apply(api, changed);
    expect(await states()).toEqual([]);
  }
  await expect(api.scripts.bindSecret(moved)).rejects.toThrow("holds no token");
  expect((await api.audit.list({})).items.map(({ action }) => action)).toEqual(
    expect.arrayContaining(["skill.script_secret_granted", "config.script_grants_ended"]),
  );
});

test("a Python environment is a real one apart from the data folder, and scripts import from it", async ({ skip }) => {
  const { api, dataDir, run, isNative } = await arrange();
  const folder = await realpath(await mkdtemp(path.join(tmpdir(), "skillyard-venv-")));
  onTestFinished(() => rm(folder, { recursive: true }));
  const save = (pythonEnvironment) => api.scripts.setSettings({ pythonEnvironment });
  await symlink(dataDir, path.join(folder, "link"));
  for (const overlapping of [dataDir, path.dirname(dataDir), path.join(folder, "link")]) {
    await expect(save(overlapping)).rejects.toThrow("the data folder");
  }
  await expect(save(folder)).rejects.toThrow("no pyvenv.cfg");
  await expect(save(path.join(folder, "none"))).rejects.toThrow("cannot find");
  skip(!(await isNative()), "A Python environment needs the native sandbox");

  const venv = path.join(folder, "venv");
  execFileSync("python3", ["-m", "venv", "--without-pip", venv]);
  const packages = execFileSync(`${venv}/bin/python`, ["-c", "import site; print(site.getsitepackages()[0], end='')"]);
  await writeFile(`${packages}/greeting.py`, "print('hello')");
  await save(venv);
  expect(await run(1, [], "greet.py")).toMatchObject({ stdout: "hello\n", problems: [] });
  expect((await api.audit.list({})).items[0].detail.changes).toEqual({
    pythonEnvironment: { before: null, after: venv },
  });
  await rm(venv, { recursive: true });
  expect((await run(1, [], "greet.py")).problems.join()).toContain("The Python environment in Settings cannot be used");
});

test("closing the request ends a draft's script, and the least memory still starts Python", async () => {
  const { api, server } = await arrange();
  await api.scripts.setSettings({ seconds: 600, memoryMegabytes: 256 });
  const { id } = await api.drafts.open(first);
  expect(await api.scripts.runDraft({ id, path: "probe.py" })).toMatchObject({ stdout: "token none\n", exitCode: 0 });
  await expect(api.scripts.runDraft({ id, path: "SKILL.md" })).rejects.toThrow("is not a script");

  const run = vi.spyOn(server.platform.service(Scripts), "run");
  const stopper = new AbortController();
  const answer = api.scripts.runDraft({ id, path: "wait.sh" }, { signal: stopper.signal });
  await expect.poll(() => run.mock.calls.length, { timeout: 10_000 }).toBe(1);
  stopper.abort();
  await expect(answer).rejects.toThrow("aborted");
  expect(await run.mock.results[0].value).toMatchObject({ exitCode: null });
});

test("a socket passes the outbound guard, by name and by address", async () => {
  const { connect } = (await startHelpdesk()).server.platform.outbound;
  const { port } = await listen();
  for (const host of ["localhost", "127.0.0.1"]) {
    await expect(connect({ host, port, allowPrivate: false })).rejects.toThrow("a private address");
    const socket = await connect({ host, port, allowPrivate: true });
    expect(socket.remotePort).toBe(port);
    socket.destroy();
  }
});

test("a host is matched exactly, and a variable may not change how programs start", () => {
  const granted = ["API.example.com.", "db.example.com:5432", "[0::1]:80"].map((host) => hostSchema.parse(host));
  const allowed = ([host, port]) => findHostGrant(granted, host, port) !== undefined;
  expect(
    [
      ["api.example.com", 80],
      ["Api.Example.com", 443],
      ["db.example.com", 5432],
      ["::1", 80],
    ].every(allowed),
  ).toBe(true);
  expect(
    [
      ["api.example.com", 22],
      ["x.api.example.com", 443],
      ["db.example.com", 443],
      ["::1", 443],
    ].filter(allowed),
  ).toEqual([]);
  const badHosts = ["*.example.com", "example.com/a", "a@example.com", "example.com:0", "example.com:65536", "."];
  expect(badHosts.filter((host) => hostSchema.safeParse(host).success)).toEqual([]);
  const names = ["PATH", "LD_PRELOAD", "PYTHONPATH", "NODE_OPTIONS", "BASH_ENV", "https_proxy", "A=B", "GITHUB_TOKEN"];
  expect(names.filter((name) => secretVariableSchema.safeParse(name).success)).toEqual(["GITHUB_TOKEN"]);
});

test("a secret leaves binary files, file names and output that was cut, and other bytes stay", () => {
  const around = (text) => Buffer.concat([Buffer.of(255, 0), Buffer.from(text), Buffer.of(200)]);
  const given = new Map([["mine.txt", Buffer.from("pässword")]]);
  const work = new Map([...given, ["a.bin", around("pässword")], ["pässword.txt", around("")]]);
  const result = { stdout: "is pässw", stderr: "", exitCode: null, problems: ["No pässword"], work };
  expect(removeSecrets(result, given, ["pässword"])).toMatchObject({
    stdout: "is ",
    problems: [
      "No [redacted]",
      "A secret was removed from a.bin.",
      "[redacted].txt was not kept: its name holds a secret.",
    ],
    work: new Map([...given, ["a.bin", around("[redacted]")]]),
  });
});
