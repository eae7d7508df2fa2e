import { type BuiltInTool, objectOf, pageNumber, readPage, refusal, text } from "./built-in-tools";
import { READ_WORK_FILE } from "./skill-tool-names";
import { saveWorkFiles, workFiles } from "./work-folder";
import { workPath } from "./work-path";

const PATHS_SHOWN = 50;

export const writeWorkFileTool: BuiltInTool = {
  name: "write_work_file",
  description:
    "Writes a text file into the work folder, replacing any of that name. Scripts can read it, and the person can download it.",
  inputSchema: objectOf({ path: text("A relative path, such as report.md."), content: text("The whole text.") }),
  async run(state, input) {
    const path = workPath(String(input.path));
    const bytes = Buffer.from(String(input.content));
    await saveWorkFiles(state, new Map([[path, bytes]]));
    return { output: `Wrote ${JSON.stringify(path)} (${bytes.length} bytes).`, isError: false };
  },
};

export const readWorkFileTool: BuiltInTool = {
  name: READ_WORK_FILE,
  description:
    "Reads a text file in the work folder: one that the person attached, or that was written. A large file comes in pages.",
  inputSchema: objectOf({ path: text("The file's path, as it was listed.") }, { page: pageNumber }),
  async run(state, input) {
    const { turn } = state;
    const path = workPath(String(input.path));
    const files = workFiles(turn.transcript);
    const file = files.get(path);
    if (file)
      return readPage(state, await turn.readFile(file.hash), "work_file", { path }, READ_WORK_FILE, {
        path,
        page: input.page,
      });
    const known = [...files.keys()].slice(0, PATHS_SHOWN).join(", ") || "nothing";
    return refusal(`The work folder has no file "${path}". It holds: ${known}.`);
  },
};
