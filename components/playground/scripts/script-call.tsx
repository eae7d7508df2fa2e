import { Callout } from "@/components/ui/callout";
import { CodeBlock } from "@/components/ui/code-block";
import { RUN_SKILL_SCRIPT } from "@/lib/engine/runtime/skill-tool-names";
import { resultBlocks } from "../result-blocks";
import type { Call } from "../tool-call";
import { joinWords } from "./command-line";

type Command = { skill: string; line: string; stdin?: string };

/** Nothing for another tool, or for arguments of the wrong shape, which are then shown as they came. */
export function commandOf({ name, input }: Call): Command | undefined {
  const { skill, path, args = [], stdin = "" } = Object(input);
  if (name !== RUN_SKILL_SCRIPT || !Array.isArray(args)) return;
  if ([skill, path, stdin, ...args].every((each) => typeof each === "string")) {
    return { skill, line: joinWords([path, ...args]), stdin };
  }
}

export const exitText = ({ exitCode }: NonNullable<Call["script"]>) =>
  exitCode === null ? "Ended" : `Exit code ${exitCode}`;

export function ScriptDetails({ command, call: { output, script } }: { command: Command; call: Call }) {
  const blocks = resultBlocks(output ?? "");
  // A refusal has no streams, and nor has a result that is hidden from this viewer.
  const ran = script && /^(Exit code|The script was ended)/.test(output ?? "");
  const streams = ["stdout", "stderr"].flatMap((name) => blocks.filter(({ tag }) => tag === name));
  const paged = /\n\[Page 1 of \d+\. [^\n]*\]$/.test(output ?? "");
  return (
    <div className="flex flex-col gap-2">
      <CodeBlock title={`Command, in ${command.skill}`} code={command.line} className="max-h-40" />
      {command.stdin && <CodeBlock title="stdin" code={command.stdin} className="max-h-40" />}
      {ran &&
        streams.map(({ tag, text }) => (
          <section key={tag} aria-label={tag}>
            <CodeBlock title={tag} code={text} className="max-h-80" />
          </section>
        ))}
      {ran && streams.length === 0 && !paged && <p className="text-muted text-xs">It printed nothing.</p>}
      {ran && paged && <p className="text-muted text-xs">The output goes on. The model can read the rest in pages.</p>}
      {!ran && output !== undefined && <CodeBlock title="Result" code={output} className="max-h-80" />}
    </div>
  );
}

export function ScriptProblems({ call: { script } }: { call: Call }) {
  return [...new Set(script?.problems)].map((problem) => (
    <Callout key={problem} tone="warning" className="mb-2">
      {problem}
    </Callout>
  ));
}
