import { execFile } from "node:child_process";
import { existsSync, lstatSync, readFileSync, readlinkSync, realpathSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { Refusal } from "../../skill-format/refusal";
import { WORK_DIR } from "../back-end";
import { isBelow, type Shown, shownInPlace } from "./host-view";

export interface Python {
  program: string;
  shown: Shown[];
}

/** Asks Python itself, since the one on the path is often a version manager's shim. */
export async function findPython(): Promise<Python | undefined> {
  const question = "import os, sys; print(os.path.realpath(sys._base_executable))";
  const answer = await promisify(execFile)("python3", ["-I", "-c", question], { timeout: 20_000 }).catch(() => null);
  const program = answer?.stdout.trim();
  return program ? { program, shown: installation(program) } : undefined;
}

export function pythonOfEnvironment(folder: string): Python {
  const settings = path.resolve(folder, "pyvenv.cfg");
  const link = path.resolve(folder, "bin/python");
  if (!existsSync(settings) || !existsSync(link)) {
    throw new Refusal("The Python environment named in Settings is gone, or is not a virtual environment.");
  }
  const root = path.dirname(settings);
  const at = isBelow(root, WORK_DIR) ? "/sandbox/venv" : root;
  const parts = ["pyvenv.cfg", "bin", "lib", "lib64", "share"].filter((part) => existsSync(path.join(root, part)));
  const home = /^home\s*=\s*(.+)$/m.exec(readFileSync(settings, "utf8"))?.[1]?.trim();
  const real = realpathSync(link);
  return {
    program: path.join(at, "bin/python"),
    shown: [
      ...parts.map((part) => ({ at: path.join(at, part), from: realpathSync(path.join(root, part)) })),
      ...installation(real),
      ...(home ? libraries(home) : []),
      ...linksOnTheWay(link).flatMap((step) => (isBelow(step, root) ? [] : [{ at: step, linkTo: real }])),
    ],
  };
}

const installation = (program: string) => [...shownInPlace([program]), ...libraries(path.dirname(program))];

const libraries = (bin: string) => shownInPlace([path.join(bin, "../lib"), path.join(bin, "../lib64")]);

function linksOnTheWay(link: string): string[] {
  if (!lstatSync(link).isSymbolicLink()) return link === realpathSync(link) ? [] : [link];
  return [link, ...linksOnTheWay(path.resolve(path.dirname(link), readlinkSync(link)))];
}
