import { z } from "zod";
import type { Usage } from "@/lib/engine/runtime/events";
import type { RuntimeStep } from "@/lib/engine/runtime/types";
import { addUsage } from "@/lib/engine/runtime/usage";
import { runScratchTurn } from "../scratch-turn";
import type { BehaviourCase } from "./case-schema";
import type { CaseFile, Conduct } from "./conduct";
import { GRADING_TASK, gradingBrief, workOf } from "./grading-brief";
import type { Finding, Verdict } from "./verdict";

const ASKS = 2;
const LONGEST_BRIEF = 500_000;
const REMINDER = "An earlier answer was unusable. Answer in the JSON form, and copy each quote exactly.";

export type Grader = Pick<RuntimeStep, "modelName" | "model" | "profile">;

const gradeSchema = z.object({
  assertion: z.number(),
  passed: z.boolean(),
  reason: z.string().catch(""),
  quotes: z.array(z.string()).catch([]),
});
type Grade = z.infer<typeof gradeSchema>;

const error = (reason: string): Finding => ({ outcome: "error", reason, evidence: [] });

/** Judges the case's assertions. Those that the grader answers badly are put to it once more. */
export async function grade(
  grader: Grader,
  testCase: BehaviourCase,
  attached: CaseFile[],
  conduct: Conduct,
  signal: AbortSignal,
): Promise<{ verdicts: Verdict[]; usage: Usage }> {
  const verdicts = testCase.assertions.map(
    (text): Verdict => ({ text, by: "grader", outcome: "ungraded", reason: "Rehearsal cannot grade.", evidence: [] }),
  );
  const work = workOf(conduct).map(({ text }) => text);
  const usages: Usage[] = [];
  let open = grader.model.provider === "rehearsal" ? [] : verdicts;
  for (let ask = 0; ask < ASKS && open.length > 0; ask++) {
    const assertions = open.map(({ text }) => text);
    const brief = gradingBrief(testCase, attached, conduct, assertions);
    const answer =
      brief.length > LONGEST_BRIEF
        ? { error: `The reply, calls and files hold more than ${LONGEST_BRIEF.toLocaleString("en")} characters.` }
        : await runScratchTurn({ steps: [gradingStep(grader, ask > 0)], message: brief, signal });
    if ("usage" in answer) usages.push(answer.usage);
    if (!("status" in answer) || answer.status !== "completed") {
      for (const verdict of open) Object.assign(verdict, error(`The grader failed. ${answer.error}`));
      break;
    }
    const grades = readGrades(answer.text);
    const plainWork = work.map(plain);
    for (const [index, verdict] of open.entries()) Object.assign(verdict, findingOf(grades.get(index + 1), plainWork));
    open = open.filter(({ outcome }) => outcome === "error");
  }
  return { verdicts, usage: addUsage(usages) };
}

function gradingStep({ modelName, model, profile }: Grader, again: boolean): RuntimeStep {
  return {
    ...{ name: "grade", modelName, model, profile, tools: [], skills: [], withheld: [], catalogBudget: 0 },
    instructions: again ? `${GRADING_TASK}\n${REMINDER}` : GRADING_TASK,
    keepVersion: async () => ({ withdrawn: "A grader has no skills." }),
  };
}

/** By the assertion's number. Models put words or a code fence around their JSON. */
function readGrades(answer: string): Map<number, Grade> {
  try {
    const json = JSON.parse(answer.slice(answer.indexOf("{"), answer.lastIndexOf("}") + 1));
    return new Map(
      z
        .array(gradeSchema)
        .parse(json.grades)
        .map((each) => [each.assertion, each]),
    );
  } catch {
    return new Map();
  }
}

/** A quote may differ in its spacing and in Markdown's emphasis. */
const plain = (text: string) => text.replace(/[*`]/g, "").replace(/\s+/g, " ").trim();

function findingOf(grade: Grade | undefined, work: string[]): Finding {
  if (!grade) return error("The grader gave no readable grade for this.");
  const evidence = grade.quotes.filter((quote) => {
    const words = plain(quote);
    // Any text holds some single letter.
    return words !== "" && work.some((text) => (words.length > 1 ? text.includes(words) : text === words));
  });
  if (grade.passed && evidence.length === 0) {
    return error("The grader passed this, but quoted nothing that occurs in the reply, the calls or the files.");
  }
  return { outcome: grade.passed ? "passed" : "failed", reason: grade.reason, evidence };
}
