import { hashText } from "@/lib/engine/runtime/hash-text";

/** The same for the same trigger cases in any order, so that a gate can tell whether a run covered the saved ones. */
export function hashTriggerCases(cases: { query: string; shouldTrigger: boolean }[]): string {
  return hashText(JSON.stringify(cases.map(({ query, shouldTrigger }) => `${shouldTrigger} ${query}`).sort()));
}

/** In place of the hash, for a run on unsaved cases or without some of the neighbours' prompts. */
export const PARTIAL_CASES = "partial";
