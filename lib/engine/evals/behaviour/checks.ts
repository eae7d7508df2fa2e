import { describeError } from "@/lib/engine/describe-error";
import { workPath } from "@/lib/engine/runtime/work-path";
import type { Checks } from "./case-schema";
import { type Call, type Conduct, callText } from "./conduct";
import { matchPattern } from "./match-pattern";
import type { Finding } from "./verdict";

export interface Check {
  text: string;
  /** The skill without which it cannot pass. */
  needs?: string;
  judge(conduct: Conduct): Finding | Promise<Finding>;
}

type WantedCall = Checks["calls"][number];

const found = (passed: boolean, reason: string, ...evidence: string[]): Finding => ({
  outcome: passed ? "passed" : "failed",
  reason,
  evidence,
});

/** A case's checks, which need no model. Throws a sentence for a path that no file can have. */
export function listChecks(checks: Checks): Check[] {
  return [
    ...checks.activates.map((skill) => ({ ...activation(skill, true), needs: skill })),
    ...checks.does_not_activate.map((skill) => activation(skill, false)),
    ...checks.calls.map(call),
    ...checks.does_not_call.map(noCall),
    ...checks.contains.map((words) => replyText(words, true)),
    ...checks.does_not_contain.map((words) => replyText(words, false)),
    ...checks.matches.map(replyPattern),
    ...checks.files.map(({ path, contains }) => file(workPath(path), contains)),
  ];
}

function activation(skill: string, wanted: boolean): Check {
  return {
    text: `${wanted ? "Activates" : "Does not activate"} ${skill}`,
    judge: ({ activated }) =>
      found(
        activated.includes(skill) === wanted,
        activated.length > 0 ? `Activated: ${activated.join(", ")}.` : "No skill was activated.",
      ),
  };
}

const describeCall = (wanted: WantedCall) =>
  wanted.arguments ? `${wanted.tool} with ${JSON.stringify(wanted.arguments)}` : wanted.tool;

const fits = (wanted: WantedCall) => (made: Call) =>
  made.name === wanted.tool && (!wanted.arguments || includes(made.input, wanted.arguments));

/** An object may have more keys than were asked for. */
function includes(actual: unknown, wanted: unknown): boolean {
  if (typeof wanted !== "object" || wanted === null) return actual === wanted;
  if (typeof actual !== "object" || actual === null || Array.isArray(actual) !== Array.isArray(wanted)) return false;
  if (Array.isArray(actual) && Array.isArray(wanted) && actual.length !== wanted.length) return false;
  return Object.entries(wanted).every(([key, value]) => includes(Reflect.get(actual, key), value));
}

function call(wanted: WantedCall): Check {
  return {
    text: `Calls ${describeCall(wanted)}`,
    judge({ calls }) {
      const fitting = calls.filter(fits(wanted));
      const made = fitting.find(({ isError }) => !isError);
      if (made) return found(true, "", callText(made));
      if (fitting[0]) return found(false, "The call was refused, or failed.", fitting[0].output);
      const other = calls.find(({ name }) => name === wanted.tool);
      return other ? found(false, "Its arguments differ.", callText(other)) : found(false, "It was not called.");
    },
  };
}

function noCall(unwanted: WantedCall): Check {
  return {
    text: `Does not call ${describeCall(unwanted)}`,
    judge({ calls }) {
      const tried = calls.find(fits(unwanted));
      return tried ? found(false, "The model asked for this call.", callText(tried)) : found(true, "");
    },
  };
}

/** The words in either case, with a little of what is around them. */
function excerpts(text: string, words: string): string[] {
  const at = text.toLowerCase().indexOf(words.toLowerCase());
  return at < 0 ? [] : [text.slice(Math.max(0, at - 40), at + words.length + 40)];
}

function replyText(words: string, wanted: boolean): Check {
  return {
    text: `The reply ${wanted ? "contains" : "does not contain"} "${words}"`,
    judge({ reply }) {
      const evidence = excerpts(reply, words);
      return found(evidence.length > 0 === wanted, "", ...evidence);
    },
  };
}

function replyPattern(pattern: string): Check {
  return {
    text: `The reply matches /${pattern}/`,
    judge: ({ reply }) =>
      matchPattern(pattern, reply).then(
        (match) => (match === undefined ? found(false, "") : found(true, "", match)),
        (error) => ({ outcome: "error", reason: `Simplify the pattern. ${describeError(error)}`, evidence: [] }),
      ),
  };
}

function file(path: string, words?: string): Check {
  return {
    text: words ? `Writes ${path}, containing "${words}"` : `Writes ${path}`,
    judge({ files }) {
      const written = files.find((each) => each.path === path);
      if (!written) return found(false, "No file of that name was written.");
      if (!words) return found(true, "");
      if (written.text === null) return found(false, "It is a binary file.");
      const evidence = excerpts(written.text, words);
      return found(evidence.length > 0, "", ...evidence);
    },
  };
}
