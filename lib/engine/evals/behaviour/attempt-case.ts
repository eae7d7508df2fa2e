import type { RunLimits } from "@/lib/engine/runtime/run-limits";
import type { RuntimeStep } from "@/lib/engine/runtime/types";
import { addUsage } from "@/lib/engine/runtime/usage";
import type { WorkFolder } from "@/lib/engine/sandbox/types";
import { runScratchTurn } from "../scratch-turn";
import type { Attempt } from "./attempt-schema";
import type { BehaviourCase } from "./case-schema";
import { listChecks } from "./checks";
import { type Conduct, caseFileOf, conductOf } from "./conduct";
import { type Grader, grade } from "./grade";
import { type Finding, outcomeOf, type Verdict } from "./verdict";

/** Characters that a result keeps. Checks and the grader see everything. */
const KEPT = { reply: 20_000, part: 2000 };
const FILES_WITH_TEXT = 20;

const SKIPPED: Finding = { outcome: "skipped", reason: "This run is without the skill.", evidence: [] };

interface AttemptOptions {
  testCase: BehaviourCase;
  files: WorkFolder;
  step: RuntimeStep;
  /** The name of the skill under test, when the step is without it. */
  leftOut?: string;
  grader: Grader;
  limits?: Partial<RunLimits>;
  signal: AbortSignal;
}

export async function attemptCase({ testCase, step, leftOut, grader, ...options }: AttemptOptions): Promise<Attempt> {
  const { prompt, checks } = testCase;
  const turn = await runScratchTurn({ ...options, steps: [step], message: prompt, canned: checks.canned });
  options.signal.throwIfAborted();
  const conduct = conductOf(turn, options.files);
  const seen = { ...keptOf(conduct), usage: turn.usage, milliseconds: turn.milliseconds };
  if (turn.status !== "completed") {
    const error = turn.error ?? "The turn did not finish.";
    return { ...seen, outcome: "error", error, verdicts: [], graderUsage: addUsage([]) };
  }

  const verdicts: Verdict[] = [];
  for (const { text, needs, judge } of listChecks(checks)) {
    options.signal.throwIfAborted();
    verdicts.push({ text, by: "check", ...(needs && needs === leftOut ? SKIPPED : await judge(conduct)) });
  }
  const graded = await grade(grader, testCase, [...options.files].map(caseFileOf), conduct, options.signal);
  verdicts.push(...graded.verdicts);
  return {
    ...seen,
    outcome: outcomeOf(verdicts),
    error: null,
    verdicts: verdicts.map((verdict) => ({ ...verdict, evidence: verdict.evidence.map((quote) => clip(quote)) })),
    graderUsage: graded.usage,
  };
}

function keptOf({ reply, activated, calls, files }: Conduct) {
  return {
    reply: clip(reply, KEPT.reply),
    activated,
    calls: calls.map((call) => ({ ...call, input: clip(JSON.stringify(call.input)), output: clip(call.output) })),
    files: files.map(({ text, ...file }, index) => ({
      ...file,
      text: text && clip(text, index < FILES_WITH_TEXT ? KEPT.part : 0),
    })),
  };
}

function clip(text: string, most = KEPT.part): string {
  return text.length > most ? `${text.slice(0, most)}… [${text.length - most} more characters]` : text;
}
