import { type Command, CommanderError } from "commander";
import packageFile from "@/package.json";
import { adminReset } from "./commands/admin-reset";
import { agentsCheck } from "./commands/agents-check";
import { agentsRelease } from "./commands/agents-release";
import { agentsReleases } from "./commands/agents-releases";
import { agentsRollback } from "./commands/agents-rollback";
import { apply } from "./commands/apply";
import { auditExport } from "./commands/audit-export";
import { auditList } from "./commands/audit-list";
import { auditVerify } from "./commands/audit-verify";
import { chat } from "./commands/chat";
import { keysCreate } from "./commands/keys-create";
import { runsApprove, runsDeny } from "./commands/runs-answer";
import { runsList } from "./commands/runs-list";
import { runsStop } from "./commands/runs-stop";
import { serve } from "./commands/serve";
import { skillsBlock, skillsUnblock } from "./commands/skills-block";
import { skillsDiff } from "./commands/skills-diff";
import { skillsList } from "./commands/skills-list";
import { skillsPromote } from "./commands/skills-promote";
import { skillsPublish } from "./commands/skills-publish";
import { skillsPull } from "./commands/skills-pull";
import { skillsRollback } from "./commands/skills-rollback";
import { skillsShow } from "./commands/skills-show";
import { skillsValidate } from "./commands/skills-validate";
import { testBehaviour } from "./commands/test-behaviour";
import { testTriggers } from "./commands/test-triggers";
import { defineCommand } from "./define-command";
import { describeFailure } from "./failure";
import { exitWhenWritten, handleWriteErrors, note, printJson, printPart } from "./output";

const ENVIRONMENT_HELP = `
Environment:
  SKILLYARD_URL      the server (default: http://127.0.0.1:3000, or the port in PORT)
  SKILLYARD_API_KEY  the caller; make a key on the studio's API keys page

Exit status: 0 success, 1 failure, 2 wrong usage.`;

const program = defineCommand(
  "skillyard",
  "Build AI agents out of governed, versioned skills",
  "skillyard skills publish ./skills --repo support",
  "skillyard apply workspace.yaml",
  'skillyard chat helpdesk --draft -m "Where is order A-1042?"',
)
  .version(packageFile.version)
  .addHelpText("after", ENVIRONMENT_HELP)
  .addCommand(serve)
  .addCommand(
    defineCommand("skills", "Validate, publish, browse and govern skills")
      .addCommand(skillsValidate)
      .addCommand(skillsPublish)
      .addCommand(skillsList)
      .addCommand(skillsShow)
      .addCommand(skillsPull)
      .addCommand(skillsDiff)
      .addCommand(skillsPromote)
      .addCommand(skillsRollback)
      .addCommand(skillsBlock)
      .addCommand(skillsUnblock),
  )
  .addCommand(apply)
  .addCommand(
    defineCommand("agents", "Check, release and roll back agents")
      .addCommand(agentsCheck)
      .addCommand(agentsRelease)
      .addCommand(agentsReleases)
      .addCommand(agentsRollback),
  )
  .addCommand(chat)
  .addCommand(
    defineCommand("runs", "List runs, answer their waiting calls and stop them")
      .addCommand(runsList)
      .addCommand(runsApprove)
      .addCommand(runsDeny)
      .addCommand(runsStop),
  )
  .addCommand(
    defineCommand("test", "Test a skill in an agent's draft").addCommand(testTriggers).addCommand(testBehaviour),
  )
  .addCommand(defineCommand("keys", "Make API keys").addCommand(keysCreate))
  .addCommand(defineCommand("admin", "Recover access, on the server's machine").addCommand(adminReset))
  .addCommand(
    defineCommand("audit", "Read, export and verify the audit log")
      .addCommand(auditList)
      .addCommand(auditExport)
      .addCommand(auditVerify),
  );

export async function runProgram(args: string[]): Promise<void> {
  // A guess until the line is parsed, since wrong usage must be reported in JSON too.
  let json = args.includes("--json");
  let reached = program;
  let help = "";
  const keepHelp = (text: string) => {
    help += text;
  };

  handleWriteErrors();
  for (const command of withDescendants(program)) {
    command
      // Otherwise an outer command would take the value in `-m --json` for its own flag.
      .enablePositionalOptions()
      .exitOverride()
      .configureOutput({ writeOut: keepHelp, writeErr: keepHelp, outputError() {} })
      .hook("preSubcommand", (_, subcommand) => {
        reached = subcommand;
      });
  }
  program.hook("preAction", (_, command) => {
    json = command.optsWithGlobals().json === true;
    command.setOptionValue("json", json);
  });

  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    const wrongUsage = error instanceof CommanderError;
    if (wrongUsage && error.exitCode === 0) {
      if (!json) return printPart(help);
      return printJson({ [error.code === "commander.version" ? "version" : "help"]: help.trim() });
    }
    const failure = await describeFailure(error);
    if (json) printJson({ ...failure, ...emptyReport(reached, failure.message) });
    else if (wrongUsage) note(help.trimEnd() || `${failure.message}\nSee \`${pathOf(reached)} --help\`.`);
    else note(failure.message);
    // A half-sent upload or a half-started server would keep the process alive.
    await exitWhenWritten(wrongUsage ? 2 : 1);
  }
}

function withDescendants(command: Command): Command[] {
  return [command, ...command.commands.flatMap(withDescendants)];
}

function pathOf(command: Command): string {
  return command.parent ? `${pathOf(command.parent)} ${command.name()}` : command.name();
}

/** Scripts read `skills` and `errors` from these two commands however they end. */
function emptyReport(command: Command, message: string) {
  if (command !== skillsValidate && command !== skillsPublish) return {};
  return { skills: [], errors: [{ path: command.args[0] ?? "", message }] };
}
