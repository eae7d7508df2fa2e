import fc from "fast-check";
import { expect, test } from "vitest";
import { legalName, wireName } from "./wire-name";

test("a wire name keeps the tool's own name", () => {
  expect(wireName("crm.lookup_order")).toBe("crm__lookup_order");
  expect(wireName(`${"long-".repeat(12)}server.lookup_order`)).toMatch(/_lookup_order$/);
});

test("wire names are legal and distinct", () => {
  const word = fc.string({
    unit: fc.constantFrom("a", "_", "__", ".", "é", "1", "b".repeat(30)),
    minLength: 1,
    maxLength: 4,
  });
  const names = fc.uniqueArray(
    fc.tuple(word, word).map((words) => words.join(".")),
    { minLength: 50, maxLength: 100 },
  );
  fc.assert(
    fc.property(names, (readable) => {
      const wire = readable.map(wireName);
      for (const name of wire) expect(name).toMatch(/^[a-zA-Z_][\w-]{0,63}$/);
      expect(new Set(wire).size).toBe(readable.length);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test("a name that a model made up becomes legal", () => {
  expect(["", "2fa check", "crm__find"].map(legalName)).toEqual(["_", "_2fa_check", "crm__find"]);
});
