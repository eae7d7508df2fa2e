import { existsSync } from "node:fs";
import { chmod, copyFile, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { generate, MONACO } from "./generate.mjs";
import { hashSources } from "./hash-sources.mjs";
import { ROOT, runBin, TaskError } from "./run-command.mjs";

const DIST = join(ROOT, "dist");
export const CLI = join(DIST, "cli.js");

// Removed first and written last, so that an interrupted build counts as stale.
const STAMP = join(DIST, "sources.sha256");

export async function buildIfStale() {
  const complete = [STAMP, CLI, MONACO, join(ROOT, ".next/BUILD_ID")].every(existsSync);
  if (!complete || (await readFile(STAMP, "utf8")) !== hashSources(ROOT)) await build();
}

export async function build() {
  await rm(DIST, { recursive: true, force: true });
  const sources = hashSources(ROOT);
  await generate();
  console.error("Building the command line and the server…");
  await bundleCli();
  console.error("Building the studio…");
  // Turbopack's output links to packages by paths that do not survive `npm pack`.
  await runBin("next", ["build", "--webpack"], { NODE_ENV: "production" });
  await writeFile(STAMP, sources);
}

async function bundleCli() {
  const esbuild = await import("esbuild");
  await esbuild
    .build({
      absWorkingDir: ROOT,
      entryPoints: { cli: "lib/cli/main.ts" },
      outdir: DIST,
      bundle: true,
      // Keeps the server out of the commands that do not serve.
      splitting: true,
      format: "esm",
      platform: "node",
      target: "node20",
      packages: "external",
      logLevel: "warning",
    })
    .catch((error) => {
      // esbuild has already printed each error with its source line.
      throw error.errors ? new TaskError("The command line did not build.") : error;
    });
  await copyFile(join(ROOT, "lib/engine/documents/reader-child.mjs"), join(DIST, "reader-child.mjs"));
  const code = await readFile(CLI, "utf8");
  if (!code.startsWith("#!")) await writeFile(CLI, `#!/usr/bin/env node\n${code}`);
  await chmod(CLI, 0o755);
}
