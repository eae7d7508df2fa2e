// The server says where the packages really are, because this process may not follow a linked node_modules folder.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { withExactArithmetic } from "./shell-arithmetic.mjs";

const [justBash = "", sucrase = ""] = process.argv.slice(3);

/** @param {string} folder @param {string} file */
const load = (folder, file) => import(pathToFileURL(join(folder, file)).href);

function importJustBash() {
  const { href } = pathToFileURL(join(justBash, "dist/bundle/index.js"));
  // A module made from text has no folder of its own.
  const source = withExactArithmetic(readFileSync(new URL(href), "utf8"))
    .replaceAll('"./chunks/', () => `"${new URL("chunks/", href)}`)
    .replaceAll("import.meta.url", () => JSON.stringify(href));
  return import(`data:text/javascript;base64,${Buffer.from(`${source}\n//# sourceURL=${href}`).toString("base64")}`);
}

/** @type {Promise<typeof import("just-bash")> | undefined} */
let imported;

export function loadJustBash() {
  imported ??= importJustBash();
  return imported;
}

/** @returns {Promise<typeof import("sucrase")>} */
export const loadSucrase = () => load(sucrase, "dist/index.js");

/** @returns {Promise<typeof import("sucrase/dist/types/parser")>} */
export const loadParser = () => load(sucrase, "dist/parser/index.js");

export const pythonBuild = join(justBash, "vendor/cpython-emscripten");
