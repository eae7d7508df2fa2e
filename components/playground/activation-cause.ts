import type { EventOf } from "./run";

export function activationCause({ by }: EventOf<"skill.activated">, own: boolean): string {
  return {
    model: "by the model",
    preload: "by preload",
    rerun: "for this rerun",
    person: own ? "by you" : "by the person",
  }[by];
}
