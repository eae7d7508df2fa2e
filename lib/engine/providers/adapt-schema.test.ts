import { expect, test } from "vitest";
import {
  makeStep,
  makeTool,
  newConversation,
  SCRIPTED_SERVERS,
  scriptedModel,
} from "@/e2e/support/scripted-conversation";
import { checkArguments } from "@/lib/engine/runtime/check-arguments";
import { portableSchema } from "@/lib/engine/runtime/portable-schema";
import { anthropicSchema, compatibleSchema, geminiSchema, openAiSchema } from "./adapt-schema";

const text = { type: "string" };
const kind = (name) => ({ type: "object", properties: { kind: { const: name }, [name]: text }, required: ["kind"] });

/** A property's schema, and values that it allows. */
const PROPERTIES = {
  tree: [{ $ref: "#/$defs/node" }, { name: "a", children: [{ name: "b", children: [] }] }],
  again: [{ $ref: "#/properties/sizes" }, 1],
  self: [{ $ref: "#" }, { $top: 1 }],
  fixed: [{ const: 7 }, 7],
  sizes: [{ enum: [1, "large", null, true] }, 1, "large", null, true],
  blank: [{ type: "string", enum: ["", "a"] }, ""],
  several: [{ type: ["string", "array", "null"], items: text, description: "One or more." }, "a", ["a"], null],
  list: [{ type: "array", maxItems: 5000 }, [1, "a", {}, [1]]],
  pair: [{ type: "array", prefixItems: [text], items: { type: "number" } }, ["a", 1]],
  map: [{ type: "object", patternProperties: { "^x": text }, additionalProperties: false }, { x1: "a" }],
  counts: [{ type: "object", additionalProperties: { type: "integer" }, required: ["all"] }, { all: 1 }],
  anything: [true, "a", 1, { a: 1 }, null],
  word: [{ type: "string", pattern: "\\p{L}", maxLength: 65536, format: "hostname" }, "a"],
  shape: [
    { oneOf: [kind("circle"), kind("square"), { type: "null" }], description: "A shape." },
    { kind: "square" },
    null,
  ],
  both: [{ allOf: [kind("circle"), { properties: { id: { ...text, readOnly: true } } }] }, { kind: "circle", id: "1" }],
  "filter[status]": [{ enum: ["open"] }, "open"],
  $top: [{ type: "integer", exclusiveMinimum: 0 }, 1],
};
const SCHEMA = {
  type: "object",
  $defs: {
    node: { type: "object", properties: { name: text, children: { type: "array", items: { $ref: "#/$defs/node" } } } },
  },
  properties: Object.fromEntries(Object.entries(PROPERTIES).map(([name, [schema]]) => [name, schema])),
  required: ["$top"],
  additionalProperties: false,
};

test.each([anthropicSchema, compatibleSchema, geminiSchema, openAiSchema])("%o only loosens", (adapt) => {
  const adapted = adapt(portableSchema(SCHEMA));
  for (const [name, [, ...values]] of Object.entries(PROPERTIES)) {
    for (const input of values.map((value) => ({ $top: 1, [name]: value }))) {
      for (const schema of [SCHEMA, adapted]) expect(checkArguments(JSON.stringify(input), schema)).toEqual({ input });
    }
  }
});

test("nested alternatives do not multiply for Gemini", () => {
  const anyOf = Array.from({ length: 10 }, (_, minItems) => ({ minItems }));
  const list = Array.from({ length: 10 }).reduce((items) => ({ type: ["array", "array"], items, anyOf }), text);
  expect(JSON.stringify(geminiSchema(portableSchema({ properties: { list } }))).length).toBeLessThan(1000);
});

test.each(Object.keys(SCRIPTED_SERVERS))(
  "%s takes awkward schemas, and is still told their rules",
  async (provider) => {
    const { model, sent } = await scriptedModel([], provider);
    const schemas = [
      SCHEMA,
      {},
      { type: "object", additionalProperties: true },
      { oneOf: [kind("circle"), kind("square")], anyOf: [kind("oval"), kind("circle")] },
    ];
    const tools = schemas.map((inputSchema, at) => makeTool(`crm.tool${at}`, { inputSchema }));
    expect(await newConversation().send(makeStep({ model, tools }), "Hi")).toEqual({
      status: "completed",
      text: "Done.",
    });
    for (const told of [
      "p{L}",
      "65536",
      "filter[status]",
      "exclusiveMinimum",
      "children",
      "oval",
      "One or more.",
      "A shape.",
    ]) {
      expect(sent(0)).toContain(told);
    }
  },
);
