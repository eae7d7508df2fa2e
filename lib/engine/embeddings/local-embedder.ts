import { fork } from "node:child_process";
import { createRequire } from "node:module";
import { join } from "node:path";
import pLimit from "p-limit";
import { clip, type Embedder, unitVector } from "./embedder";
import type { LocalModel } from "./local-model";

/** Enough to keep the model busy. A query waits for no more than these. */
const DOCUMENTS_AT_ONCE = 2;

/** Resolves once the model in the folder has answered. It runs until the signal ends it. */
export async function startLocalEmbedder(model: LocalModel, folder: string, signal: AbortSignal): Promise<Embedder> {
  signal.throwIfAborted();
  // By the package's own name, which holds from the sources, from `dist` and once installed.
  const script = createRequire(import.meta.url).resolve("skillyard/embeddings-child");
  const files = model.files.map(({ path }) => join(folder, path));
  const child = fork(script, files, {
    execArgv: [],
    env: {} as NodeJS.ProcessEnv,
    serialization: "advanced",
    stdio: ["ignore", "ignore", "pipe", "ipc"],
    signal,
  });
  const waiting = new Map<number, { resolve(vector: Float32Array): void; reject(error: unknown): void }>();
  let lastId = 0;
  let printed = "";
  let failure: Error | undefined;

  child.stderr?.on("data", (chunk) => {
    printed = `${printed}${chunk}`.slice(-10_000);
  });
  child.on("message", ({ id, sum }: { id: number; sum: Float32Array }) => {
    waiting.get(id)?.resolve(unitVector(sum));
    waiting.delete(id);
  });
  child.on("error", (error) => {
    printed += `\n${error}`;
  });
  child.on("close", (status, killedBy) => {
    const cause = /^\w*Error\b.*/m.exec(printed)?.[0] ?? `it ended with ${killedBy ?? `status ${status}`}.`;
    failure = new Error(`The local model stopped: ${cause}`);
    for (const { reject } of waiting.values()) reject(failure);
  });

  const embed = (text: string) =>
    new Promise<Float32Array>((resolve, reject) => {
      if (failure) throw failure;
      waiting.set(++lastId, { resolve, reject });
      child.send({ id: lastId, text: clip(text) });
    });
  await embed("");
  const inTurn = pLimit(DOCUMENTS_AT_ONCE);
  return {
    key: `${model.name}@${model.revision}`,
    query: embed,
    documents: (texts) => Promise.all(texts.map((text) => inTurn(embed, text))),
  };
}
