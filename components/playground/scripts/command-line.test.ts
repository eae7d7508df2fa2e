import fc from "fast-check";
import { expect, test } from "vitest";
import { splitCommandLine } from "@/components/scripts/split-command-line";
import { joinWords } from "./command-line";

test("a command that is shown can be typed back in", () => {
  const word = fc.string({ unit: fc.constantFrom(..."a '\"\\\t$é") });
  const roundTrip = fc.property(
    fc.array(word),
    (words) => void expect(splitCommandLine(joinWords(words))).toEqual(words),
  );
  fc.assert(roundTrip, { seed: 1 });
});
