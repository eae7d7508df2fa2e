import { realpath, stat } from "node:fs/promises";
import path from "node:path";

const holds = (outer: string, inner: string) => path.relative(outer, inner).split(path.sep)[0] !== "..";

const isFile = (file: string) =>
  stat(file).then(
    (found) => found.isFile(),
    () => false,
  );

/** The folder with its links resolved, or why scripts may not be given it. */
export async function checkPythonEnvironment(
  written: string,
  dataDir: string,
): Promise<{ folder: string; fault?: undefined } | { folder?: undefined; fault: string }> {
  if (!path.isAbsolute(written)) return { fault: "Give the Python environment's full path, such as /opt/skills-venv." };
  const folder = await realpath(written).catch(() => undefined);
  if (!folder) return { fault: `The server cannot find the folder ${written}.` };
  const data = await realpath(dataDir);
  if (holds(folder, data) || holds(data, folder)) {
    return { fault: `${written} holds the data folder or lies in it, and scripts may never read that.` };
  }
  for (const file of ["pyvenv.cfg", "bin/python"]) {
    if (await isFile(path.join(folder, file))) continue;
    return { fault: `${written} is not a virtual environment: it has no ${file}. Make one with "python3 -m venv".` };
  }
  return { folder };
}
