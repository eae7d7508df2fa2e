import { Bytes, encodingGlobals, pack, toBytes, unpack } from "./buffer";
import { describeErrorsWith, fail, later, timerGlobals, track } from "./events";
import { fileURLToPath, fs, promises, readFile, writeFile } from "./fs";
import { host, provided } from "./host";
import { localized } from "./locale";
import { childProcess, completeProcess, createReadStream, readline, type Start } from "./process";
import { format, inspect, parseArgs } from "./text";

type Modules = Record<string, { line: number; load(...scope: unknown[]): unknown }>;
type Module = { exports: unknown; filename: string };

const PROVIDED = ["path", "os", "assert", "events", "stream", "string_decoder", "querystring"];

const pathToFileURL = (path: string) =>
  new URL(`file://${encodeURI((provided("path").resolve as typeof String)(path))}`);

const crypto = {
  randomBytes: (size: number) => unpack(host("random", size)),
  randomUUID: () =>
    crypto
      .randomBytes(16)
      .toString("hex")
      .replace(/(.{8})(.{4}).(.{3}).(.{3})/, "$1-$2-4$3-8$4-"),
  createHash: (algorithm: string, packed = "") => ({
    update(data: string | Uint8Array, encoding?: string) {
      packed += pack(toBytes(data, encoding));
      return this;
    },
    digest(encoding?: string) {
      const digest = unpack(host("hash", algorithm, packed));
      return encoding ? digest.toString(encoding) : digest;
    },
  }),
};

/** Turns lines of the bundle into those of the script's files. `top` is a stack from the bundle's first line. */
function describer(modules: Modules, top: string) {
  const offset = Number(/:(\d+):/.exec(top)?.[1]) - 1;
  const starts = Object.entries(modules).reverse();
  return (error: unknown) => {
    if (!(error instanceof Error)) return `Uncaught ${inspect(error)}`;
    const frames = [...(error.stack ?? "").matchAll(/at (.*) \(run\.js:(\d+):/g)].flatMap(([, name, at]) => {
      const [path, module] = starts.find(([, { line }]) => line <= Number(at) - offset) ?? [];
      return module && path?.startsWith("/") && name !== "load"
        ? `    at ${name} (${path}:${Number(at) - offset - module.line + 1})`
        : [];
    });
    return [String(error), ...frames].join("\n");
  };
}

export function start(job: Start, modules: Modules, top: string) {
  describeErrorsWith(describer(modules, top));
  completeProcess(job);
  Object.assign(globalThis, encodingGlobals, timerGlobals, {
    global: globalThis,
    __localized: localized,
    structuredClone: (value: unknown) => JSON.parse(JSON.stringify(value)),
    fetch: () => Promise.reject(new TypeError("fetch failed: the portable sandbox has no network")),
  });
  const print =
    (fd: number) =>
    (...values: unknown[]) =>
      writeFile(fd, `${format(...values)}\n`);
  const [out, error] = [print(1), print(2)];
  Object.assign(console, { log: out, info: out, debug: out, dir: out, table: out, error, warn: error });

  const builtIn: Record<string, unknown> = {
    ...Object.fromEntries(PROVIDED.map((name) => [name, provided(name)])),
    fs: Object.assign(fs, { createReadStream }),
    "fs/promises": promises,
    "path/posix": provided("path"),
    "assert/strict": {
      ...provided("assert"),
      equal: provided("assert").strictEqual,
      deepEqual: provided("assert").deepStrictEqual,
    },
    "timers/promises": {
      setTimeout: (delay: number, value: unknown) => new Promise((done) => later(done, delay, value)),
    },
    buffer: { Buffer: Bytes },
    child_process: childProcess,
    console,
    crypto,
    module: { createRequire: (from: string) => requireFrom(fileURLToPath(from)) },
    perf_hooks: { performance },
    process,
    readline,
    timers: timerGlobals,
    url: { ...provided("url"), fileURLToPath, pathToFileURL },
    util: { ...provided("util"), ...encodingGlobals, format, inspect: (value: unknown) => inspect(value), parseArgs },
  };
  const main: Module = { exports: {}, filename: job.main };
  const cache: Record<string, Module> = { [job.main]: main };

  function load(module: Module) {
    const { filename } = module;
    const dirname = filename.slice(0, filename.lastIndexOf("/"));
    const meta = { url: `file://${encodeURI(filename)}`, filename, dirname, main: module === main };
    const found = modules[filename];
    if (!found)
      throw new Error(`The portable sandbox cannot load ${filename}, which was not there when the script started.`);
    return found.load(module.exports, requireFrom(filename), module, filename, dirname, meta, track);
  }

  function requireFrom(from: string) {
    const resolve = (name: string) => {
      const path = host<string | undefined>("resolve", name.startsWith("file:") ? fileURLToPath(name) : name, from);
      if (path) return path;
      throw Object.assign(new Error(`Cannot find module '${name}'`), { code: "MODULE_NOT_FOUND" });
    };
    const require = (name: string) => {
      const bare = String(name).replace(/^node:/, "");
      if (Object.hasOwn(builtIn, bare)) return builtIn[bare];
      const filename = resolve(String(name));
      if (!cache[filename]) {
        const module = {
          exports: filename.endsWith(".json")
            ? JSON.parse((readFile(filename, "utf8") as string).replace(/^\uFEFF/, ""))
            : {},
          filename,
        };
        cache[filename] = module;
        if (!filename.endsWith(".json")) load(module);
      }
      return cache[filename].exports;
    };
    return Object.assign(require, { resolve, main, cache });
  }

  (load(main) as Promise<unknown>).catch(fail);
}
