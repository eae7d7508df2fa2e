import { InvalidArgumentError } from "commander";
import type { ReleaseDiff } from "@/lib/features/agents/release-diff";
import { connect } from "../connect";
import { defineCommand, type JsonOption, parseName } from "../define-command";
import { note, oneLine, print, printJson } from "../output";

export const agentsRollback = defineCommand(
  "rollback",
  "Make another release of an agent live",
  "skillyard agents rollback helpdesk",
  "skillyard agents rollback helpdesk --to 2 --dry-run",
)
  .argument("<name>", "the agent", parseName)
  .option("--to <release>", "the release (default: the one that the live release replaced)", parseRelease)
  .option("--dry-run", "show what would change, and change nothing")
  .action(async (name: string, { to, dryRun, json }: JsonOption & { to?: number; dryRun?: true }) => {
    const { api } = await connect();
    const preview = await api.agents.previewRollback({ name, to });
    if (!json) {
      printDiff(preview.diff);
      for (const { message } of preview.warnings) note(`In the live release too: ${oneLine(message)}`);
    }
    if (dryRun) {
      const causes = preview.problems.map(({ message }) => message);
      const failed = causes.length > 0;
      const message = [
        `Release ${preview.to} of ${name} ${failed ? "cannot" : "can"} go live.`,
        ...new Set(causes),
      ].join(" ");
      if (failed) process.exitCode = 1;
      return json ? printJson({ ...(failed && { code: "PROBLEMS", message }), ...preview }) : print(message);
    }
    const outcome = await api.agents.rollBack({ name, to: preview.to, from: preview.from });
    if (json) return printJson({ ...outcome, warnings: preview.warnings });
    const state = outcome.unchanged ? "already live" : `live, in place of release ${outcome.from}`;
    print(`Release ${outcome.release} of ${name} is ${state}.`);
  });

function printDiff(diff: ReleaseDiff): void {
  for (const { step, change, sentences, instructions } of diff) {
    print(step ? `Step ${step} (${change})` : "Agent");
    for (const { text } of sentences) print(`  ${oneLine(text)}`);
    if (instructions) print(`  Instructions: ${instructions.note ?? ""}`.trimEnd());
    for (const line of instructions?.hunks?.flatMap(({ lines }) => lines) ?? []) print(`    ${line}`);
  }
}

function parseRelease(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError("It must be a release number.");
  return Number(text);
}
