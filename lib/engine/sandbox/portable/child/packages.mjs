// The server says where the packages really are, because this process may not follow a linked node_modules folder.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [justBash = "", sucrase = ""] = process.argv.slice(3);

/** @param {string} folder @param {string} file */
const load = (folder, file) => import(pathToFileURL(join(folder, file)).href);

/** @returns {Promise<typeof import("just-bash")>} */
export const loadJustBash = () => load(justBash, "dist/bundle/index.js");

/** @returns {Promise<typeof import("sucrase")>} */
export const loadSucrase = () => load(sucrase, "dist/index.js");

/** @returns {Promise<typeof import("sucrase/dist/types/parser")>} */
export const loadParser = () => load(sucrase, "dist/parser/index.js");

export const pythonBuild = join(justBash, "vendor/cpython-emscripten");
