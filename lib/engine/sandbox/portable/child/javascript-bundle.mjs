// This QuickJS cannot compile code while it runs, so a script is given every module that it may need as one text.
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { guestToCommonJs, toCommonJs } from "./javascript-module.mjs";

/** @import { IFileSystem } from "just-bash" */

const GUEST = new URL("../guest/", import.meta.url);
const CODE = /(?<!\.d)\.[cm]?[jt]s$/;

/** @param {IFileSystem} fs @param {string} name @param {string} from @returns {Promise<string | undefined>} */
export async function resolveModule(fs, name, from) {
  const bases = [];
  if (/^\.{0,2}(\/|$)/.test(name)) bases.push(posix.resolve(from, "..", name));
  else for (let at = from; at !== "/"; at = posix.dirname(at)) bases.push(posix.resolve(at, "../node_modules", name));
  for (const base of bases) {
    const manifest = await fs
      .readFile(`${base}/package.json`)
      .then(JSON.parse)
      .catch(() => ({}));
    for (const stem of [base, posix.resolve(base, manifest.main ?? "index")]) {
      for (const path of [stem, `${stem}.js`, `${stem}.json`, `${stem}.ts`, stem.replace(/js$/, "ts")]) {
        if ((await fs.exists(path)) && (await fs.stat(path)).isFile) return fs.realpath(path);
      }
    }
  }
}

/** @param {IFileSystem} fs @param {string} main @param {string | undefined} source @param {object} start */
export async function bundle(fs, main, source, start) {
  /** @type {Map<string, string>} */
  const modules = new Map();
  const paths = new Set([main]);
  for (const path of paths) {
    const code = toCommonJs(
      path,
      path === main && source !== undefined ? source : await fs.readFile(path),
      path === main,
    );
    modules.set(path, code);
    for (const [, name] of code.matchAll(/require\(\s*(?:["']([^"'\n]+)["']\s*\))?/g)) {
      // A computed name may be that of any module.
      const found = name ? [await resolveModule(fs, name, path)] : fs.getAllPaths().filter((each) => CODE.test(each));
      for (const each of found) {
        if (each && !each.endsWith(".json") && (await fs.lstat(each)).isFile) paths.add(each);
      }
    }
  }
  for (const name of readdirSync(GUEST).filter((each) => each.endsWith(".ts"))) {
    modules.set(`node:${name.slice(0, -3)}`, guestToCommonJs(readFileSync(new URL(name, GUEST), "utf8")));
  }

  let line = 2;
  const table = [...modules].map(([path, code]) => {
    const row = `${JSON.stringify(path)}: { line: ${line}, load(exports, require, module, __filename, __dirname, __meta, __track) { return ${code} } },`;
    line += row.split("\n").length;
    return row;
  });
  return `const __top = new Error().stack; const __modules = {\n${table.join("\n")}\n};
const __loaded = {};
function __guest(name) {
  const path = "node:" + name.slice(2);
  if (!__loaded[path]) __modules[path].load(__loaded[path] = {}, __guest);
  return __loaded[path];
}
__guest("./start").start(${JSON.stringify({ ...start, main })}, __modules, __top);`;
}
