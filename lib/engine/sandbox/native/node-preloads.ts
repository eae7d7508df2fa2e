import { existsSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import type { Shown } from "./host-view";

/** Code that Node runs in the sandbox before the script, and the packages that it needs there. */
export interface Preload {
  option: string;
  shown: Shown[];
}

const moduleUrl = (code: string) => `data:text/javascript;base64,${Buffer.from(code).toString("base64")}`;

const REQUIRE = `
  import { createRequire } from "node:module";
  const require = createRequire("/sandbox/");`;

const COMPILE = `${REQUIRE}
  const { readFileSync } = require("node:fs");
  const compile = (filePath, ...more) => require("sucrase").transform(readFileSync(filePath, "utf8"), {
    filePath, transforms: ["typescript", ...more], disableESTransforms: true, preserveDynamicImport: true,
  }).code;`;

const HOOKS = String.raw`${COMPILE}
  let entry;
  export async function resolve(specifier, context, next) {
    const others = [specifier.replace(/js$/, "ts"), specifier + ".ts", specifier + ".js", specifier + "/index.ts"];
    let failure;
    for (const candidate of specifier.startsWith(".") ? [specifier, ...others] : [specifier]) {
      try {
        const found = await next(candidate, context);
        if (!context.parentURL) entry = found.url;
        return found;
      } catch (error) { failure ??= error; }
    }
    throw failure;
  }
  export function load(url, context, next) {
    if (url !== entry && !/^file:.*\.[cm]?ts$/.test(url)) return next(url, context);
    const source = compile(require("node:url").fileURLToPath(url));
    const isCommonJs = /\b(require(\(|\.main)|module\.exports|__dirname)/.test(source) && !source.includes("import.meta");
    return { shortCircuit: true, ...(isCommonJs ? { format: "commonjs" } : { format: "module", source }) };
  }`;

/** Compiled in the sandbox, so that a source that is slow to parse spends the script's time and not the server's. */
export const typeScriptPreload = () =>
  preload(
    "sucrase",
    `${COMPILE}
    require.extensions[".ts"] = require.extensions[".cts"] = (module, file) => module._compile(compile(file, "imports"), file);
    require("node:module").register("${moduleUrl(HOOKS)}");`,
  );

/** Node's `fetch` ignores the proxy variables by itself. */
export const proxyPreload = () =>
  preload(
    "undici",
    `${REQUIRE}
    const undici = require("undici");
    undici.setGlobalDispatcher(new undici.ProxyAgent(process.env.https_proxy));`,
  );

function preload(packageName: string, code: string): Preload {
  return { option: `--import=${moduleUrl(code)}`, shown: withDependencies(packageName, import.meta.url) };
}

function withDependencies(name: string, importer: string): Shown[] {
  const manifests = createRequire(importer)
    .resolve.paths(name)
    ?.map((dir) => path.join(dir, name, "package.json"));
  const found = manifests?.find((manifest) => existsSync(manifest));
  if (!found) throw new Error(`The package ${name} is not installed.`);
  const manifest = realpathSync(found);
  const { dependencies = {} } = JSON.parse(readFileSync(manifest, "utf8"));
  return [
    { at: `/sandbox/node_modules/${name}`, from: path.dirname(manifest) },
    ...Object.keys(dependencies).flatMap((dependency) => withDependencies(dependency, manifest)),
  ];
}
