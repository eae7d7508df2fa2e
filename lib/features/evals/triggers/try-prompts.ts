import { z } from "zod";
import { runTrial, type Trial } from "@/lib/engine/evals/triggers/run-trial";
import { firesOften, scoreTrials } from "@/lib/engine/evals/triggers/score-trials";
import { DEFAULT_RUNS, TRIGGER_LIMITS, type TriggerCase } from "@/lib/engine/evals/triggers/trigger-cases";
import type { Bench } from "../test-jobs";
import type { TestTarget } from "../test-target";
import type { Owner } from "./neighbours";

export const runsSchema = z
  .number()
  .int()
  .min(1)
  .max(TRIGGER_LIMITS.runs)
  .default(DEFAULT_RUNS)
  .describe("Trials of each prompt");

/** A prompt is tried once for all the skills that have saved it. */
export interface Prompt {
  place: number;
  query: string;
  /** Null when it is no case of the tested skill. */
  shouldTrigger: boolean | null;
  /** The neighbours that it should fire. */
  owners: Owner[];
}

export type TriedPrompt = Prompt & { trials: Trial[] };

export interface Trials extends Pick<TestTarget, "step" | "limits"> {
  /** The tested skill's name. */
  skill: string;
  prompts: Prompt[];
  runs: number;
}

export function mergePrompts(own: TriggerCase[], ofNeighbours: { query: string; owner: Owner }[]): Prompt[] {
  const verdicts = new Map(own.map(({ query, shouldTrigger }) => [query, shouldTrigger]));
  return [...new Set([...verdicts.keys(), ...ofNeighbours.map(({ query }) => query)])].map((query, place) => ({
    ...{ place, query, shouldTrigger: verdicts.get(query) ?? null },
    owners: ofNeighbours.flatMap((each) => (each.query === query ? each.owner : [])),
  }));
}

export async function tryPrompts(
  bench: Bench,
  { step, limits, skill, prompts, runs }: Trials,
  onTried?: (prompt: TriedPrompt) => void,
): Promise<TriedPrompt[]> {
  const tried = prompts.map((prompt): TriedPrompt => ({ ...prompt, trials: [] }));
  await bench.each(
    tried.flatMap((prompt) => Array<TriedPrompt>(runs).fill(prompt)),
    async (prompt) => {
      const owners = prompt.owners.map(({ name }) => name);
      const trial = await runTrial({ step, limits, query: prompt.query, skill, owners, signal: bench.signal });
      if (prompt.trials.push(trial) === runs) onTried?.(prompt);
    },
  );
  return tried;
}

/** A neighbour's prompt passes, for the tested skill, unless that takes it. */
export function judgePrompts(skill: string, tried: TriedPrompt[]) {
  const cases = tried.flatMap(({ query, shouldTrigger, trials }) =>
    shouldTrigger === null ? [] : { query, shouldTrigger, ...scoreTrials(skill, shouldTrigger, trials) },
  );
  const neighbourCases = tried.flatMap(({ query, shouldTrigger, owners, trials }) =>
    owners.map((owner) => {
      const score = scoreTrials(skill, false, trials);
      const ofOwner = scoreTrials(owner.name, true, trials);
      // Claiming a neighbour's prompt excuses firing beside it, but not in its place.
      const shared = shouldTrigger === true && firesOften(ofOwner);
      const status = shared && score.status === "failed" ? "passed" : score.status;
      return { ...score, status, query, owner, ownerFired: ofOwner.fired, shared, taken: !shared && firesOften(score) };
    }),
  );
  const count = (status: string) => cases.filter((each) => each.status === status).length;
  const totals = {
    ...{ passed: count("passed"), failed: count("failed"), errored: count("errored") },
    taken: neighbourCases.filter(({ taken }) => taken).length,
    neighboursErrored: neighbourCases.filter(({ status }) => status === "errored").length,
  };
  return { cases, neighbourCases, totals };
}
