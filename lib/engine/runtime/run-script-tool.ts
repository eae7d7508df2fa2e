import { describeError } from "@/lib/engine/describe-error";
import type { ScriptResult } from "@/lib/engine/sandbox/types";
import { type BuiltInTool, findActive, objectOf, refusal, text } from "./built-in-tools";
import type { WorkFile } from "./events";
import { writeBlock } from "./prompt-markup";
import { fileLines } from "./prompt-wording";
import { RUN_SKILL_SCRIPT } from "./skill-tool-names";
import { readWorkFolder, saveWorkFiles } from "./work-folder";

export const runScriptTool: BuiltInTool = {
  name: RUN_SKILL_SCRIPT,
  description:
    "Runs a script of an active skill in a sandbox, and returns its output, its exit code and the files that it wrote. " +
    "It starts in the work folder, which holds the person's attached files and lasts for the conversation.",
  inputSchema: objectOf(
    { skill: text("The skill's name."), path: text("The script's path, as the skill lists it.") },
    {
      args: {
        type: "array",
        items: { type: "string" },
        description: "One string for each argument. No shell reads them.",
      },
      stdin: text("Text for its standard input."),
    },
  ),
  pagesResult: true,
  async run(state, input) {
    const skill = findActive(state, String(input.skill));
    if (!skill) return refusal(`The skill "${input.skill}" is not active, so its scripts cannot run.`);
    if (!skill.runScript) return refusal("Scripts cannot run here, since there is no sandbox.");
    const { turn } = state;
    const work = await readWorkFolder(turn);
    // A script may have been granted the network, so a crash must find that it began.
    await turn.commit();
    const call = {
      path: String(input.path),
      args: (input.args ?? []) as string[],
      stdin: input.stdin as string | undefined,
    };
    const result = await skill.runScript({ ...call, work, signal: turn.signal });

    const problems = [...result.problems];
    const removed = [...work.keys()].filter((path) => !result.work.has(path));
    const files = await saveWorkFiles(state, result.work, removed).catch((error) => {
      problems.push(`Its changes to the work folder were not kept. ${describeError(error)}`);
      return [];
    });
    const { exitCode } = result;
    return {
      output: describeResult({ ...result, problems }, files),
      isError: exitCode !== 0,
      script: { exitCode, problems },
    };
  },
};

/** What is short comes first, since a long output is paged. */
function describeResult({ exitCode, problems, stdout, stderr }: ScriptResult, files: WorkFile[]): string {
  const streams = Object.entries({ stdout, stderr })
    .filter(([, text]) => text)
    .sort(([, a], [, b]) => a.length - b.length);
  return [
    exitCode === null ? "The script was ended." : `Exit code: ${exitCode}`,
    ...problems,
    ...(files.length > 0 ? [writeBlock("files_written", {}, fileLines(files))] : []),
    ...streams.map(([name, text]) => writeBlock(name, {}, text.replace(/\n$/, ""))),
  ].join("\n");
}
