import fc from "fast-check";
import { expect, test } from "vitest";
import { joinWords, splitWords } from "./command-line";

test("only quotes and white space are special", () => {
  const words = ["far north", "--name=a b", "", "it's", "$HOME", "C:\\x", "*|"];
  expect(splitWords(` "far north"  --name='a b' "" "it's"\n$HOME C:\\x *| `)).toEqual(words);
  expect(() => splitWords("it's")).toThrow("never closed");
});

test("a command that is shown can be typed back in", () => {
  const word = fc.string({ unit: fc.constantFrom(..."a '\"\\\n$é") });
  const roundTrip = fc.property(fc.array(word), (words) => void expect(splitWords(joinWords(words))).toEqual(words));
  fc.assert(roundTrip, { seed: 1 });
});
