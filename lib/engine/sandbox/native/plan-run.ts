import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import { Refusal } from "../../skill-format/refusal";
import { skillRoot, skillVariables } from "../back-end";
import type { ScriptLanguage } from "../script-language";
import type { ScriptSetting } from "../types";
import { certificateFiles, type Shown, shownInPlace, systemFiles } from "./host-view";
import { proxyPreload, typeScriptPreload } from "./node-preloads";
import { PROXY_VARIABLES } from "./proxy";
import { findPython, type Python, pythonOfEnvironment } from "./python";

export interface Host {
  shown: Shown[];
  python?: Python;
  powerShell?: string;
}

const BIN = "/sandbox/bin";
export const NODE = `${BIN}/node`;

export async function surveyHost(): Promise<Host> {
  const onPath = (process.env.PATH ?? "").split(":").map((dir) => path.join(dir, "pwsh"));
  const powerShell = onPath
    .filter((file) => existsSync(file))
    .map((file) => realpathSync(file))
    // Its whole folder is shown, so that must be its own.
    .find((file) => existsSync(`${file}.dll`));
  const shown = [
    ...systemFiles(),
    { at: NODE, from: process.execPath },
    ...shownInPlace(powerShell ? [path.dirname(powerShell)] : []),
  ];
  return { shown, python: await findPython(), powerShell };
}

/** The interpreter that runs a script, its environment, and the host's files that it needs. */
export function planRun(host: Host, job: ScriptSetting, language: ScriptLanguage) {
  const { pythonEnvironment, variables = {}, connect } = job.access ?? {};
  for (const [name, value] of Object.entries(variables)) {
    if (!/^[A-Za-z_]\w*$/.test(name) || value.includes("\0")) {
      throw new Refusal(`The variable "${name}" cannot be set: its name is not valid, or it holds a NUL character.`);
    }
  }
  const python = pythonEnvironment ? pythonOfEnvironment(pythonEnvironment) : host.python;
  const typeScript = language === "typescript" ? [typeScriptPreload()] : [];
  const proxy = connect && proxyPreload();
  const interpreters = {
    python: [python?.program ?? "python3"],
    javascript: [NODE],
    typescript: [NODE, ...typeScript.map(({ option }) => option)],
    shell: ["/bin/bash"],
    powershell: [host.powerShell ?? "pwsh", "-NoProfile", "-NonInteractive", "-File"],
  };
  const environmentBin = python && pythonEnvironment ? [path.dirname(python.program)] : [];
  return {
    interpreter: interpreters[language],
    shown: [
      ...host.shown,
      ...(python?.shown ?? []),
      ...(python ? ["python", "python3"].map((name) => ({ at: `${BIN}/${name}`, linkTo: python.program })) : []),
      ...typeScript.flatMap(({ shown }) => shown),
      ...(proxy ? [...proxy.shown, ...certificateFiles()] : []),
    ],
    variables: {
      PATH: [...environmentBin, BIN, "/usr/bin", "/bin"].join(":"),
      HOME: "/tmp",
      USER: "nobody",
      LANG: "C.UTF-8",
      // So that what was printed before a limit is not lost.
      PYTHONUNBUFFERED: "1",
      PYTHONDONTWRITEBYTECODE: "1",
      // For scripts written to run as `python -m scripts.name`.
      PYTHONPATH: skillRoot(job.skill),
      // PowerShell would need memfd_create otherwise.
      DOTNET_EnableWriteXorExecute: "0",
      ...skillVariables(job.skill),
      ...(proxy && { ...PROXY_VARIABLES, NODE_OPTIONS: proxy.option }),
      ...variables,
    },
  };
}
