import { skipToken, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { splitCommandLine } from "@/components/scripts/split-command-line";
import { api } from "@/components/shell/api";
import { mayBeScript } from "@/lib/engine/sandbox/script-language";
import type { SkillChoice } from "../offer";
import { ToolFieldInput } from "../tool-field-input";
import type { Problems, ToolField } from "../tool-fields";

const ARGUMENTS_HINT = 'As on a command line: --name "two words". No shell reads them, so $, * and | are plain text.';

const fieldOf = (name: string, required: boolean, options: string[], description?: string): ToolField => ({
  ...{ name, required, description, initial: "", examples: [] },
  kind: options.length > 0 ? "choice" : "text",
  choices: options.map((value) => ({ value, label: value })),
});

/** The tool form's fields for `run_skill_script`. `active` has the likeliest skill first. */
export function useScriptFields(active: SkillChoice[], enabled: boolean, showProblems: boolean) {
  const [typed, setTyped] = useState<{ skill?: string; path?: string; line: string; stdin: string }>({
    line: "",
    stdin: "",
  });
  const { skill = "", skillId, version } = active.find((each) => each.skill === typed.skill) ?? active[0] ?? {};
  const readable = enabled && skillId && version;
  const files = useQuery(
    api.skills.get.queryOptions({ input: readable ? { ref: `${skillId}@${version}` } : skipToken }),
  );
  const scripts = files.data?.fileDetails.filter(mayBeScript).map(({ path }) => path) ?? [];
  const path = typed.path ?? (scripts.length === 1 ? scripts[0] : undefined) ?? "";

  const problems: Problems = new Map();
  if (!skill) problems.set("Skill", "No skill is active. Start a message with /name to activate one.");
  if (!path) problems.set("Script", "This is required.");
  const words = splitCommandLine(typed.line);
  if (!words) problems.set("Arguments", "A quote is never closed. To pass one as it is, put a backslash before it.");
  const args = words ?? [];

  const pathHint = files.data ? scripts.length === 0 && "This skill has no scripts." : "Its path in the skill.";
  const controls: [ToolField, string, (text: string) => Partial<typeof typed>][] = [
    [
      fieldOf(
        "Skill",
        true,
        active.map((each) => each.skill),
      ),
      skill,
      (skill) => ({ skill, path: undefined }),
    ],
    [fieldOf("Script", true, scripts, pathHint || undefined), path, (path) => ({ path })],
    [fieldOf("Arguments", false, [], ARGUMENTS_HINT), typed.line, (line) => ({ line })],
    [fieldOf("Standard input", false, []), typed.stdin, (stdin) => ({ stdin })],
  ];
  return {
    problems,
    input: { skill, path, args, ...(typed.stdin && { stdin: typed.stdin }) },
    fields: controls.map(([field, text, change]) => (
      <ToolFieldInput
        key={field.name}
        {...{ field, text }}
        autoFocus={false}
        problem={showProblems ? problems.get(field.name) : undefined}
        onChange={(text) => setTyped({ ...typed, ...change(text) })}
      />
    )),
  };
}
