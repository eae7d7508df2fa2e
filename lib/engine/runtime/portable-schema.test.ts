import { expect, test } from "vitest";
import { checkArguments } from "./check-arguments";
import { portableSchema } from "./portable-schema";

test("alternatives become one object for the model, and calls are checked against the original", () => {
  const needs = (key) => ({ properties: { [key]: { type: "string" } }, required: [key] });
  const schema = { allOf: [needs("reason")], oneOf: [needs("id"), needs("email")] };
  const string = { type: "string" };
  expect(portableSchema(schema)).toEqual({
    type: "object",
    properties: { id: string, email: string, reason: string },
    required: ["reason"],
  });
  expect(checkArguments('{"reason": "late"}', schema)).toHaveProperty("problem");
  expect(checkArguments('{"reason": "late", "id": "7"}', schema)).toHaveProperty("input");
});

test("a property that alternatives share allows the values of each, also behind references", () => {
  const kind = (name) => ({ properties: { kind: { const: name } } });
  const schema = { $ref: "#/$defs/a~1b", $defs: { "a/b": { anyOf: [kind("cat"), kind("dog"), kind("dog")] } } };
  expect(portableSchema(schema).properties).toEqual({ kind: { anyOf: [{ const: "cat" }, { const: "dog" }] } });
});

test("definitions that multiply are cut short", () => {
  const level = (n) => ({
    properties: Object.fromEntries([..."abcdefgh"].map((key) => [key, { $ref: `#/$defs/${n + 1}` }])),
  });
  const $defs = Object.fromEntries(Array.from({ length: 20 }, (_, n) => [n, level(n)]));
  expect(JSON.stringify(portableSchema({ $ref: "#/$defs/0", $defs })).length).toBeLessThan(100_000);
});
