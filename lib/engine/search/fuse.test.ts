import { expect, test } from "vitest";
import { fuse } from "./fuse";

const matches = (words, similarities) =>
  [...fuse(Float32Array.from(words), Float32Array.from(similarities)).entries()]
    .filter(([, score]) => score > 0)
    .sort((a, b) => b[1] - a[1])
    .map(([at]) => at);

test("meaning outweighs weak words and not strong ones, and a faint likeness alone is no match", () => {
  expect(matches([10, 0, 0], [0.05, 0.6, 0.2])).toEqual([1, 0]);
  expect(matches([100, 0, 0], [0.05, 0.6, 0.2])).toEqual([0, 1]);
  expect(matches([1, 0], [0.1, 0.3])).toEqual([0, 1]);
  expect(matches([0, 0], [0.1, -0.4])).toEqual([]);
});

test("a model that finds all texts alike does not match them all", () => {
  const similarities = Array.from({ length: 30 }, (_, at) => (at === 7 ? 0.86 : 0.7 + at / 600));
  expect(matches(Array(30).fill(0), similarities)).toEqual([7]);
});
