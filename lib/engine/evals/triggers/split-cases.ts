import { hashText } from "@/lib/engine/runtime/hash-text";
import type { TriggerCase } from "./trigger-cases";

const TRAINING_SHARE = 0.6;
/** So that both sides of the split have a case of each verdict. */
export const FEWEST_OF_A_VERDICT = 2;

/** 60/40 within each verdict. The same cases always split the same way, in whatever order they come. */
export function splitCases(cases: TriggerCase[]): { training: TriggerCase[]; heldOut: TriggerCase[] } {
  const shuffled = cases
    .map((each) => ({ each, hash: hashText(each.query) }))
    .sort((a, b) => (a.hash < b.hash ? -1 : 1))
    .map(({ each }) => each);
  const training = [true, false].flatMap((verdict) => {
    const alike = shuffled.filter(({ shouldTrigger }) => shouldTrigger === verdict);
    return alike.slice(0, Math.round(alike.length * TRAINING_SHARE));
  });
  return { training, heldOut: shuffled.filter((each) => !training.includes(each)) };
}
