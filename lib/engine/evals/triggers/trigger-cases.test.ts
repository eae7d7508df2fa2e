import fc from "fast-check";
import { expect, test } from "vitest";
import { splitCases } from "./split-cases";
import { readPastedCases, readTriggerCases, writeTriggerCases } from "./trigger-cases";

const cases = [
  { query: "Money back", shouldTrigger: true },
  { query: 'Two\nlines "quoted" 退款', shouldTrigger: false },
];

test("the standard format survives a round trip, with a BOM too, and pasted text is a prompt a line", () => {
  const text = writeTriggerCases(cases);
  expect(JSON.parse(text)[0]).toEqual({ query: "Money back", should_trigger: true });
  expect(readTriggerCases(`\ufeff${text}`)).toEqual(cases);
  expect(readPastedCases(text, true)).toEqual(cases);
  expect(readPastedCases(" [urgent] one \r\n\r\ntwo\r", false)).toEqual([
    { query: "[urgent] one", shouldTrigger: false },
    { query: "two", shouldTrigger: false },
  ]);
  expect(() => readPastedCases(`one\n\n${"x".repeat(4001)}`, true)).toThrow("Line 3: The prompt is longer than 4000");
});

const good = '{"query": "a", "should_trigger": true}';

test.each([
  ["[{", "not valid JSON"],
  ['{"evals": []}', "must be a list"],
  ["[]", "no cases"],
  [`[${good}, null]`, "Case 2: It must be an object"],
  [`[${good}, {"prompt": "b", "should_trigger": true}]`, 'Case 2: It needs "query"'],
  ['[{"query": "a", "should_trigger": "false"}]', 'Case 1: It needs "should_trigger"'],
  ['[{"query": " ", "should_trigger": true}]', "Case 1: The prompt is empty"],
  ['[{"query": "a\\u0000", "should_trigger": true}]', "Case 1: The prompt contains a NUL"],
  [`[${Array(501).fill(good)}]`, "501 cases, and the limit is 500"],
])("a bad file is refused with its cause (%#)", (text, message) => {
  expect(() => readTriggerCases(text)).toThrow(message);
});

test("the split is 60/40 within each verdict, whatever the order", () => {
  const size = fc.integer({ min: 2, max: 30 });
  const property = fc.property(size, size, (yes, no) => {
    const all = Array.from({ length: yes + no }, (_, at) => ({ query: `Prompt ${at}`, shouldTrigger: at < yes }));
    const { training, heldOut } = splitCases(all);
    expect(splitCases(all.toReversed())).toEqual({ training, heldOut });
    expect(new Set([...training, ...heldOut]).size).toBe(training.length + heldOut.length);
    for (const [verdict, total] of [
      [true, yes],
      [false, no],
    ]) {
      const [trained, held] = [training, heldOut].map(
        (side) => side.filter((each) => each.shouldTrigger === verdict).length,
      );
      expect(trained + held).toBe(total);
      expect(Math.abs(trained - total * 0.6)).toBeLessThan(0.5);
      expect(held).toBeGreaterThan(0);
    }
  });
  fc.assert(property, { seed: 7, numRuns: 40 });
});
