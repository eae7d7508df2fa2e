export const OUTCOMES = ["advertised", "activated", "errored", "withheld"] as const;

/** `active` also takes in the later runs of a conversation, in which the skill was still active. */
export type RunOutcomeFilter = (typeof OUTCOMES)[number] | "active";

/** A filter on runs. */
export function runsWith(outcome: RunOutcomeFilter, version: { skillId: string; version: number }) {
  return outcome !== "advertised" && outcome !== "withheld"
    ? { activations: { some: { ...version, outcome } } }
    : { offer: { skills: { some: { ...version, withheld: outcome === "withheld" } } } };
}
