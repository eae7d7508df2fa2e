import { pack, unpack } from "./buffer";
import { soon } from "./events";
import { host, provided } from "./host";

type Path = string | number | URL;
type Options = string | null | { encoding?: string; flag?: string; recursive?: boolean; withFileTypes?: boolean };
type Kind = { isFile: boolean; isDirectory: boolean; isSymbolicLink: boolean };

const paths = provided("path") as unknown as typeof import("node:path");
const STANDARD = ["/dev/stdin", "/dev/stdout", "/dev/stderr"];

export const fileURLToPath = (url: string | URL) => decodeURIComponent(String(url).replace(/^file:\/*/, "/"));

function locate(path: Path): string {
  if (typeof path === "number") return STANDARD[path] ?? "";
  if (typeof path === "string") return paths.resolve(path);
  if (path?.href) return fileURLToPath(path);
  throw new TypeError(`The "path" argument must be a string or URL. Received ${path}`);
}

const settings = (options?: Options) => (typeof options === "string" ? { encoding: options } : (options ?? {}));
const call = <Value = void>(method: string, path: Path, ...args: unknown[]) =>
  host<Value>("fs", method, locate(path), ...args);

const withKind = <Fields extends Kind>(fields: Fields) => ({
  ...fields,
  isFile: () => fields.isFile,
  isDirectory: () => fields.isDirectory,
  isSymbolicLink: () => fields.isSymbolicLink,
});

const stat = (method: string) => (path: Path, options?: { throwIfNoEntry?: boolean }) => {
  if (options?.throwIfNoEntry === false && !call<boolean>("exists", path)) return undefined;
  const found = call<Kind & { mtime: string }>(method, path);
  return withKind({ ...found, mtime: new Date(found.mtime), mtimeMs: Date.parse(found.mtime) });
};

export function writeFile(path: Path, data: string | Uint8Array, options?: Options) {
  const { encoding = "utf8", flag = "w" } = settings(options);
  if (flag.includes("x") && call<boolean>("exists", path)) {
    throw Object.assign(new Error(`EEXIST: file already exists, open '${path}'`), { code: "EEXIST" });
  }
  const content = typeof data === "string" ? [data, encoding] : [pack(data), "latin1"];
  host("write", locate(path), ...content, flag.includes("a"));
}

export function readFile(path: Path, options?: Options) {
  const { encoding } = settings(options);
  return encoding ? host<string>("read", locate(path), encoding) : unpack(host("read", locate(path), "latin1"));
}

function list(parentPath: string, recursive?: boolean): (Kind & { name: string; parentPath: string })[] {
  return call<(Kind & { name: string })[]>("readdirWithFileTypes", parentPath).flatMap((entry) => [
    { ...entry, parentPath },
    ...(recursive && entry.isDirectory ? list(paths.join(parentPath, entry.name), true) : []),
  ]);
}

const operations = {
  readFile,
  writeFile,
  appendFile: (path: Path, data: string, options?: Options) =>
    writeFile(path, data, { ...settings(options), flag: "a" }),
  stat: stat("stat"),
  lstat: stat("lstat"),
  access: (path: Path) => void call("stat", path),
  readdir(path: Path, options?: Options) {
    const { recursive, withFileTypes } = settings(options);
    const folder = typeof path === "string" ? path : locate(path);
    const entries = list(folder, recursive);
    if (withFileTypes) return entries.map(withKind);
    return entries.map(({ parentPath, name }) => paths.relative(locate(folder), locate(paths.join(parentPath, name))));
  },
  mkdir: (path: Path, options?: Options) => call("mkdir", path, settings(options)),
  mkdtemp(prefix: string) {
    const path = prefix + Math.random().toString(36).slice(2, 8);
    call("mkdir", path);
    return path;
  },
  rm: (path: Path, options?: Options) => call("rm", path, settings(options)),
  rmdir: (path: Path, options?: Options) => call("rm", path, settings(options)),
  unlink: (path: Path) => call("rm", path),
  rename: (from: Path, to: Path) => call("mv", from, locate(to)),
  copyFile: (from: Path, to: Path) => call("cp", from, locate(to)),
  cp: (from: Path, to: Path, options?: Options) => call("cp", from, locate(to), settings(options)),
  chmod: (path: Path, mode: number) => call("chmod", path, mode),
  symlink: (target: string, path: Path) => host("fs", "symlink", target, locate(path)),
  readlink: (path: Path) => call<string>("readlink", path),
  realpath: (path: Path) => call<string>("realpath", path),
};

const constants = { F_OK: 0, X_OK: 1, W_OK: 2, R_OK: 4 };
export const promises: Record<string, unknown> = { constants };
export const fs: Record<string, unknown> = {
  promises,
  constants,
  existsSync: (path?: Path) => Boolean(path) && call<boolean>("exists", path ?? ""),
  writeSync: (descriptor: number, data: string) => writeFile(descriptor, data),
};
for (const [name, operation] of Object.entries(operations) as [string, (...args: unknown[]) => unknown][]) {
  const promised = async (...args: unknown[]) => operation(...args);
  fs[`${name}Sync`] = operation;
  promises[name] = promised;
  fs[name] = (...args: unknown[]) => {
    const callback = args.pop() as (...outcome: unknown[]) => void;
    promised(...args).then(
      (value) => soon(callback, null, value),
      (error) => soon(callback, error),
    );
  };
}
