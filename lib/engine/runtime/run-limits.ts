export interface RunLimits {
  modelCalls: number;
  /** Time spent waiting for an approval does not count: the clock starts again with the answer. */
  seconds: number;
  /** Input and output, over all of a run's model calls. */
  tokens: number;
}

export const DEFAULT_LIMITS: RunLimits = { modelCalls: 50, seconds: 15 * 60, tokens: 2_000_000 };

export const LIMIT_REACHED = "The run reached its limit of";
