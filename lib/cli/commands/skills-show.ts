import { connect } from "../connect";
import { defineCommand, type JsonOption, parseName, REF_HELP } from "../define-command";
import { print, printJson } from "../output";
import { printTable } from "../print-table";

export const skillsShow = defineCommand(
  "show",
  "Show one version of a skill",
  "skillyard skills show support/refunds",
  "skillyard skills show support/refunds@production --json",
)
  .argument("<ref>", REF_HELP, parseName)
  .action(async (ref: string, { json }: JsonOption) => {
    const { api } = await connect();
    const skill = await api.skills.get({ ref });
    if (json) return printJson(skill);
    printTable([
      ["Skill", `${skill.repository}/${skill.name}@${skill.version}`],
      ...(skill.blocked ? [["Blocked", skill.blockedReason ?? ""]] : []),
      ...(skill.archived ? [["Archived", "yes"]] : []),
      ["ID", skill.id],
      ["Description", skill.description],
      ["Labels", skill.labels.join(", ") || "none"],
      ["Required tools", skill.requiredTools.join(", ") || "none"],
      ...(skill.knowledge.length > 0 ? [["Knowledge", skill.knowledge.join(", ")]] : []),
      ["Tokens", `about ${skill.tokens.advertised} advertised, ${skill.tokens.body} more once active`],
      ...skill.files.map((path, index) => [index === 0 ? "Files" : "", path]),
    ]);
    print(`\n${skill.body.trimEnd()}`);
  });
