/** What a run can do about a failed request. */
export type Remedy =
  /** Send it again, after the time that the provider asked for, if it named one. */
  | { kind: "retry"; afterMilliseconds?: number }
  /** It held more than the model takes. `contextWindow` is set when the provider said how much that is. */
  | { kind: "compact"; contextWindow?: number };

export class ModelError extends Error {
  constructor(
    message: string,
    readonly remedy?: Remedy,
  ) {
    super(message);
  }
}
