import { writeFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import type { Command } from "commander";
import type { ApiClient } from "@/lib/api/client";
import { type JsonOption, parseName, REF_HELP } from "./define-command";
import { causeOf, Failure } from "./failure";
import { type JunitCase, junitReport } from "./junit";
import { note, print, printJson, showProgress } from "./output";

const POLL_MILLISECONDS = 400;
const ESTIMATE = "This is an estimate by Rehearsal, which is not a language model. It passes no gate.";

type TestRun = Awaited<ReturnType<ApiClient["tests"]["get"]>>;

export interface TestOptions extends JsonOption {
  skill: string;
  step?: string;
  allowWrites?: boolean;
  junit?: string;
}

export function withTestOptions(command: Command): Command {
  return command
    .argument("<agent>", "its draft gives the model, the instructions and the other skills", parseName)
    .requiredOption("--skill <ref>", REF_HELP, parseName)
    .option("--step <name>", "by default the first step that has the skill, or else the last step", parseName)
    .option("--allow-writes", "really call tools that may write")
    .option("--junit <file>", "also write a JUnit XML report");
}

/** Starts a test run and waits for its end. Gives its ID. */
export async function followTest(api: ApiClient, start: () => Promise<{ id: string }>): Promise<string> {
  // A test goes on without its watcher, so leaving is not enough. A second Ctrl-C leaves at once.
  let interrupted = false;
  const interrupt = () => {
    interrupted = true;
  };
  process.once("SIGINT", interrupt);
  const { id } = await start();
  try {
    for (;;) {
      await sleep(POLL_MILLISECONDS);
      if (interrupted) await api.tests.cancel({ id });
      const { status, done, total } = await api.tests.get({ id });
      if (status !== "running") return id;
      showProgress(`Testing: ${done} of ${total} turns. Ctrl-C cancels.`);
    }
  } catch (error) {
    throw new Failure(
      "CONNECTION_LOST",
      `The test run ${id} could not be followed, and may still be going. ${await causeOf(error)}`,
    );
  } finally {
    process.off("SIGINT", interrupt);
  }
}

interface Report {
  run: TestRun;
  summary: string;
  fields: object;
  cases: JunitCase[];
  printDetails(): void;
}

/** Prints the results, writes the JUnit file and sets the exit status. */
export async function reportTest({ json, junit, skill }: TestOptions, report: Report): Promise<void> {
  const { run, summary, fields } = report;
  const unfinished = run.status === "cancelled" ? "The test was cancelled." : run.error;
  const message = unfinished ? `${unfinished} ${summary}` : summary;
  if (!run.passed) process.exitCode = 1;

  if (junit !== undefined) {
    const { id, kind, version, digest, agent, step, model, estimate } = run;
    // Otherwise the cases that ended before it would read as a pass.
    const ending: JunitCase[] = unfinished
      ? [{ group: skill, name: "The test run", problem: { kind: "error", message: unfinished } }]
      : [];
    const name = `${skill} ${kind} tests${estimate ? " (Rehearsal's estimate)" : ""}`;
    const xml = junitReport(name, { id, version, digest, agent, step, model }, [...report.cases, ...ending]);
    await writeFile(junit, xml).catch(async (error) => {
      note(`The JUnit report was not written. ${await causeOf(error)}`);
      process.exitCode = 1;
    });
  }

  const code = run.status === "cancelled" ? "CANCELLED" : "TESTS_FAILED";
  if (json) return printJson({ ...(!run.passed && { code, message }), ...fields, estimate: run.estimate, run });
  print(`${skill}, version ${run.version}, in the step "${run.step}" of ${run.agent}, with the model ${run.model}\n`);
  report.printDetails();
  print(`\n${message}`);
  if (run.estimate) print(ESTIMATE);
}
