import { connect } from "../connect";
import { defineCommand, type JsonOption, parseName } from "../define-command";
import { count, print, printJson } from "../output";
import { printTable } from "../print-table";

export const agentsCheck = defineCommand(
  "check",
  "List what keeps an agent's draft from being released",
  "skillyard agents check helpdesk && skillyard agents release helpdesk",
)
  .argument("<name>", "the agent", parseName)
  .action(async (name: string, { json }: JsonOption) => {
    const { api } = await connect();
    const { problems, liveProblems } = await api.agents.check({ name });
    const failed = problems.length > 0;
    const message = `The draft of ${name} has ${failed ? count(problems.length, "problem") : "no problems"}.`;
    if (failed) process.exitCode = 1;
    if (json) return printJson({ ...(failed && { code: "PROBLEMS", message }), problems, liveProblems });

    const printProblems = (title: string, found: typeof problems) => {
      print(title);
      const rows = found.map(({ step, skill, tool, knowledge, code, message }) => [
        step,
        skill ?? "-",
        tool ?? knowledge ?? "-",
        code,
        message,
      ]);
      if (rows.length > 0) printTable([["STEP", "SKILL", "TOOL", "CODE", "PROBLEM"], ...rows]);
    };
    printProblems(message, problems);
    if (liveProblems.length > 0) {
      printProblems(`\nIts live release has ${count(liveProblems.length, "problem")}.`, liveProblems);
    }
  });
