import type { FileDiff, SkillDiff } from "@/lib/engine/skill-diff/skill-diff-schema";
import { connect } from "../connect";
import { defineCommand, type JsonOption, parseName, REF_HELP } from "../define-command";
import { count, oneLine, print, printJson } from "../output";
import { printTable } from "../print-table";

export const skillsDiff = defineCommand(
  "diff",
  "Show what changed from one version of a skill to another",
  "skillyard skills diff support/refunds",
  "skillyard skills diff support/refunds@5 production",
)
  .argument("<ref>", `the newer side: ${REF_HELP}`, parseName)
  .argument("[from]", "the older side: a version number or a label (default: the version before)", parseName)
  .action(async (ref: string, from: string | undefined, { json }: JsonOption) => {
    const { api } = await connect();
    const diff = await api.skills.diff({ ref, from: from?.replace(/^@/, "") });
    if (json) return printJson(diff);
    const sides = diff.from === null ? `Version ${diff.to}, the first` : `From version ${diff.from} to ${diff.to}`;
    print(`${sides}: ${count(diff.files.length, "file")} changed.`);
    const callouts = calloutRows(diff.callouts);
    if (callouts.length > 0) printTable(callouts);
    for (const file of diff.files) print(`\n${unified(file).join("\n")}`);
  });

function calloutRows(callouts: SkillDiff["callouts"]): string[][] {
  return Object.entries({
    "New scripts": callouts.scriptsAdded,
    "Changed scripts": callouts.scriptsChanged,
    "New required tools": callouts.toolsAdded,
    "Tools no longer required": callouts.toolsRemoved,
    "New knowledge sources": callouts.sourcesAdded,
    "Sources no longer declared": callouts.sourcesRemoved,
    "New hosts": callouts.hostsAdded,
    Description: callouts.descriptionChanged ? ["changed, which can change when the skill activates"] : [],
  }).flatMap(([heading, items]) => (items.length > 0 ? [[heading, items.join(", ")]] : []));
}

function unified({ path, change, executable, note, hunks }: FileDiff): string[] {
  return [
    `--- ${change === "added" ? "/dev/null" : `a/${oneLine(path)}`}`,
    `+++ ${change === "removed" ? "/dev/null" : `b/${oneLine(path)}`}`,
    ...(executable === undefined ? [] : [`new mode ${executable ? "100755" : "100644"}`]),
    ...(note ? [note] : []),
    ...(hunks ?? []).flatMap(({ oldStart, newStart, lines }) => [
      `@@ -${range(oldStart, lines, "+")} +${range(newStart, lines, "-")} @@`,
      ...lines,
    ]),
  ];
}

/** An empty side is numbered by the line before it. */
function range(start: number, lines: string[], otherSide: string): string {
  const length = lines.filter((line) => !line.startsWith(otherSide)).length;
  return `${length === 0 ? start - 1 : start},${length}`;
}
