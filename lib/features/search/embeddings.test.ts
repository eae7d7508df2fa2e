import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { publish, skillText } from "@/e2e/support/api-helpers";
import { listenOnLoopback } from "@/e2e/support/crm-server";
import { startEmbeddingsServer } from "@/e2e/support/embeddings-server";
import { startWorkspace, untilTestEnds } from "@/e2e/support/test-workspace";

const KEY = "sk-embeddings-secret";
const eventually = (read) => expect.poll(read, { timeout: 20_000 });
const skill = (name, description) => ({ [`${name}/SKILL.md`]: skillText(name, { description }) });

async function arrange() {
  for (const level of ["warn", "error"] as const) vi.spyOn(console, level).mockImplementation(() => {});
  const workspace = await startWorkspace();
  const endpoint = await untilTestEnds(startEmbeddingsServer());
  const { api } = workspace;
  await publish(api, "shop", { ...skill("refunds", "Issues a refund."), ...skill("tracking", "Finds a parcel.") });
  return Object.assign(workspace, {
    endpoint,
    connect: (more = {}) =>
      api.search.setSettings({ source: "endpoint", baseUrl: endpoint.url, model: "small", ...more }),
    health: async () => (await (await fetch(`${workspace.server.url}/api/health`)).json()).embeddings,
    error: async () => (await api.search.settings({})).status.error,
    found: async (q) => (await api.skills.list({ q })).items.map(({ name }) => name),
  });
}

test("an endpoint adds meaning to search, gets each text once, and gets nothing while it is off", async () => {
  const { api, endpoint, connect, health, found, restart } = await arrange();
  expect([await health(), await found("money back")]).toEqual(["off", []]);
  await connect();
  await eventually(health).toBe("ready");
  expect(await found("money back")).toEqual(["refunds"]);

  let release = () => {};
  endpoint.held = new Promise<void>((resolve) => (release = resolve));
  await publish(api, "shop", skill("carriers", "Compares shipping."));
  expect(await health()).toBe("indexing");
  release();
  await eventually(health).toBe("ready");

  await restart();
  await eventually(health).toBe("ready");
  expect(await found("parcel")).toEqual(["tracking", "carriers"]);
  const sent = endpoint.requests.flatMap(({ input }) => input).filter((text) => text.includes(":"));
  expect(sent.sort()).toEqual([
    "carriers: Compares shipping.",
    "refunds: Issues a refund.",
    "tracking: Finds a parcel.",
  ]);

  await api.search.setSettings({ source: "off" });
  endpoint.requests.length = 0;
  await publish(api, "shop", skill("returns", "Takes goods in."));
  expect([await health(), await found("money back"), endpoint.requests]).toEqual(["off", [], []]);
});

test("the key is sealed, is never shown, and does not follow a change of address", async () => {
  const { api, server, endpoint, connect, health, error, found } = await arrange();
  await expect(api.search.setSettings({ source: "endpoint" })).rejects.toThrow("needs an address and a model");
  endpoint.answer = { status: 401, body: { error: { message: `Wrong key ${KEY}` } } };
  await connect({ apiKey: KEY });
  await eventually(error).toBe("The embeddings endpoint answered 401: Wrong key [redacted]");
  expect([await health(), await found("parcel")]).toEqual(["indexing", ["tracking"]]);

  endpoint.answer = { status: 200, body: { data: [] } };
  await connect({ model: "large" });
  await eventually(error).toContain("one vector");
  endpoint.answer = null;
  await api.search.retry({});
  await eventually(health).toBe("ready");
  expect(endpoint.requests.at(-1)?.authorization).toBe(`Bearer ${KEY}`);
  const { read } = server.platform.database;
  const kept = [await read.workspace.findMany(), await read.auditEvent.findMany(), await api.search.settings({})];
  expect(JSON.stringify(kept)).not.toContain(KEY);

  const other = await untilTestEnds(startEmbeddingsServer());
  await connect({ baseUrl: other.url });
  await eventually(health).toBe("ready");
  expect(other.requests.map(({ authorization }) => authorization)).toEqual([undefined, undefined]);
  expect(await read.embedding.count()).toBe(2);
});

test("a skill whose vector failed keeps the workspace indexing until a retry makes it", async () => {
  const { api, endpoint, connect, health, error, found } = await arrange();
  await connect();
  await eventually(health).toBe("ready");
  endpoint.answer = { status: 503, body: "Overloaded" };
  await publish(api, "shop", skill("carriers", "Compares shipping."));
  await eventually(error).toContain("Overloaded");
  expect([await health(), await found("carriers")]).toEqual(["indexing", ["carriers"]]);
  endpoint.answer = null;
  await api.search.retry({});
  await eventually(health).toBe("ready");
  expect(await error()).toBeNull();
});

test("the environment turns the local model on until an admin chooses, and a chosen folder is only read", async () => {
  const { api, env, dataDir, health, error, restart } = await arrange();
  let asked = 0;
  const hub = await untilTestEnds(listenOnLoopback((_, response) => response.end(`Not a model ${++asked}`)));
  env.HF_ENDPOINT = hub.url;
  await restart();
  expect([await health(), asked, existsSync(path.join(dataDir, "models"))]).toEqual(["off", 0, false]);

  env.SKILLYARD_EMBEDDINGS = "local";
  await restart();
  await eventually(error).toContain("does not have the expected SHA-256 digest");
  expect([await health(), asked]).toEqual(["indexing", 1]);

  const folder = path.join(dataDir, "mine");
  await mkdir(folder);
  await writeFile(path.join(folder, "tokenizer.json"), "Mine");
  env.SKILLYARD_EMBEDDINGS_DIR = folder;
  await restart();
  await eventually(error).toContain("SKILLYARD_EMBEDDINGS_DIR does not hold tokenizer.json");
  expect([asked, await readdir(folder)]).toEqual([1, ["tokenizer.json"]]);
  expect(await readFile(path.join(folder, "tokenizer.json"), "utf8")).toBe("Mine");

  await api.search.setSettings({ source: "off" });
  await restart();
  expect(await health()).toBe("off");
});
