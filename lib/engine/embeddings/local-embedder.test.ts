import { createHash } from "node:crypto";
import { mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { listenOnLoopback } from "@/e2e/support/crm-server";
import { tinyModel } from "@/e2e/support/tiny-model";
import { startLocalEmbedder } from "./local-embedder";
import type { LocalModel } from "./local-model";
import { downloadModel } from "./model-files";

const contents = tinyModel();
const files = Object.entries(contents).map(([path, bytes]) => {
  return { path, bytes: bytes.length, sha256: createHash("sha256").update(bytes).digest("hex") };
});
const model = { name: "tests/tiny", revision: "abc", files } as LocalModel;

async function arrange() {
  const folder = await mkdtemp(join(tmpdir(), "skillyard-model-"));
  const hub = { asked: [] as string[], progress: {}, sendWeights: (response, bytes) => response.end(bytes) };
  const server = await listenOnLoopback(({ url = "" }, response) => {
    const path = url.replace("/tests/tiny/resolve/abc/", "");
    hub.asked.push(path);
    if (path.endsWith(".onnx")) hub.sendWeights(response, contents[path]);
    else response.end(contents[path]);
  });
  const stop = new AbortController();
  onTestFinished(async () => {
    stop.abort();
    await server.close();
    await rm(folder, { recursive: true });
  });
  const onProgress = (progress) => Object.assign(hub, { progress });
  const download = () => downloadModel(model, folder, { url: `${server.url}/`, fetch, onProgress });
  return { folder, hub, stop, download };
}

test("a broken download leaves nothing behind, and only what is missing or damaged is fetched again", async () => {
  const { folder, hub, download } = await arrange();
  const { sendWeights } = hub;
  const faults = {
    "status 404": (response) => response.writeHead(404).end(),
    "SHA-256": (response, bytes) => response.end(bytes.toReversed()),
    "closed before": (response, bytes) => response.write(bytes.subarray(0, 9), () => response.destroy()),
    "onnx/model.onnx": (response, bytes) => response.end(Buffer.concat([bytes, bytes])),
  };
  for (const [cause, fault] of Object.entries(faults)) {
    hub.sendWeights = fault;
    await expect(download()).rejects.toThrow(cause);
    expect((await readdir(folder, { recursive: true })).sort()).toEqual(["onnx", "tokenizer.json"]);
  }
  Object.assign(hub, { sendWeights, asked: [] });
  await download();
  expect(hub.progress).toEqual({ bytes: model.files[1].bytes, total: model.files[1].bytes });
  await writeFile(join(folder, "tokenizer.json"), "Damaged");
  await download();
  await download();
  expect(hub.asked).toEqual(["onnx/model.onnx", "tokenizer.json"]);
});

test("the model gives unit vectors, reads 256 tokens, puts a query ahead, and says why it stopped", async () => {
  const { folder, stop, download } = await arrange();
  await download();
  const embedder = await startLocalEmbedder(model, folder, stop.signal);
  const vectors = await embedder.documents(["a parcel", "refund parcel", `refund ${"a ".repeat(300)} parcel`]);
  const half = expect.closeTo(Math.SQRT1_2);
  expect(vectors.map((vector) => [...vector])).toEqual([
    [0, 1],
    [half, half],
    [1, 0],
  ]);

  const documents = embedder.documents(Array(20).fill("a parcel"));
  expect(await Promise.race([documents, embedder.query("refund")])).toEqual(Float32Array.of(1, 0));
  await documents;

  await writeFile(join(folder, "onnx/model.onnx"), "Damaged");
  await expect(startLocalEmbedder(model, folder, stop.signal)).rejects.toThrow(/The local model stopped: .*parsing/);
  stop.abort();
  await expect(embedder.query("refund")).rejects.toThrow("The local model stopped");
});
