import { expect, test } from "vitest";
import { checkArguments } from "../runtime/check-arguments";
import { readOpenApi } from "./openapi-tools";

const ref = (name, kind = "schemas") => ({ $ref: `#/components/${kind}/${name}` });
const text = { type: "string" };
const read = (paths, components) => readOpenApi({ document: { openapi: "3.1.0", paths, components } }, fetch);
const posting = (schema, type = "application/json") => ({
  post: { requestBody: { required: true, content: { [type]: { schema } } } },
});
const needing = (name) => ({ properties: { [name]: text }, required: [name] });

const schemas = {
  Base: { properties: { id: { ...text, readOnly: true }, address: needing("city") }, required: ["id"] },
  Extended: { ...ref("Base"), properties: { address: needing("zip") } },
  Pet: { ...needing("kind"), discriminator: { propertyName: "kind" } },
  "a/b c": text,
};
const holding = (schema) => ({ properties: { n: schema } });

test.each([
  [
    "keywords beside a $ref add to its target's",
    ref("Extended"),
    { address: { city: "a", zip: "b" } },
    { address: { zip: "b" } },
  ],
  ["readOnly is neither required nor taken", ref("Base"), {}, { id: "1" }],
  ["an escaped reference", holding(ref("a~1b%20c")), { n: "a" }, { n: 1 }],
  [
    "each oneOf of an allOf",
    { allOf: [{ oneOf: [needing("a"), needing("b")] }, { oneOf: [needing("c"), needing("d")] }] },
    { body: { a: "", d: "" } },
    { body: { d: "" } },
  ],
  ["a base type takes its subtypes", ref("Pet"), { body: { kind: "cat", lives: 9 } }, { body: {} }],
  ["3.0 nullable", holding({ ...text, enum: ["a"], nullable: true }), { n: null }, { n: "b" }],
  ["3.0 nullable alternatives", holding({ oneOf: [text], nullable: true }), { n: null }, { n: 1 }],
  ["3.1 null", holding({ type: ["string", "null"] }), { n: null }, { n: 1 }],
  ["3.0 exclusive bounds", holding({ maximum: 5, exclusiveMaximum: true }), { n: 4.5 }, { n: 5 }],
  ["3.1 exclusive bounds", holding({ exclusiveMinimum: 0 }), { n: 0.5 }, { n: 0 }],
  ["the tightest bound of an allOf", holding({ allOf: [{ minimum: 5 }, { minimum: 1 }] }), { n: 5 }, { n: 4 }],
  ["a forbidden property", { properties: { a: true, n: false } }, { a: 1 }, { n: 1 }],
  [
    "a tuple",
    holding({ type: "array", prefixItems: [text], items: { type: "integer" } }),
    { n: ["a", 1] },
    { n: [true] },
  ],
  [
    "patternProperties",
    { ...needing("a"), patternProperties: { "^x-": text }, additionalProperties: false },
    { body: { a: "", "x-b": "" } },
    { body: {} },
  ],
  ["conditional properties", { ...needing("a"), if: needing("a"), else: needing("b") }, { a: "", b: "" }, { b: "" }],
  ["a pattern in another dialect", holding({ ...text, pattern: "^[\\w-.\\_]+$" }), { n: "a" }, { n: 1 }],
])("%s", async (_, schema, valid, invalid) => {
  const [{ inputSchema }] = (await read({ "/": posting(schema) }, { schemas })).tools;
  expect(checkArguments(JSON.stringify(valid), inputSchema)).toEqual({ input: valid });
  expect(checkArguments(JSON.stringify(invalid), inputSchema).problem).toContain("do not fit");
});

test("follows references to path items, parameters, bodies and security schemes, with the fields beside them", async () => {
  const parameters = [
    { ...ref("Alias", "parameters"), description: "How many" },
    { name: "x-trace", in: "header", schema: text },
    { name: "key", in: "query", required: true },
  ];
  const { tools, warnings } = await read(
    { "/a": { ...ref("Item", "pathItems"), parameters: [{ name: "X-Trace", in: "header", required: true }] } },
    {
      pathItems: { Item: { post: { parameters, requestBody: ref("Note", "requestBodies") } } },
      parameters: {
        Alias: ref("Limit", "parameters"),
        Limit: { name: "limit", in: "query", description: "A limit", schema: { type: "integer" } },
      },
      requestBodies: { Note: posting(needing("note")).post.requestBody },
      securitySchemes: { key: { $ref: "#/components/x-key" } },
      "x-key": { type: "apiKey", in: "query", name: "key" },
    },
  );
  expect(warnings).toEqual([]);
  expect(tools[0].inputSchema).toEqual({
    type: "object",
    properties: { "x-trace": text, limit: { type: "integer", description: "How many" }, note: text },
    required: ["note"],
    additionalProperties: false,
  });
});

test("says which files and structures cannot be sent", async () => {
  const properties = {
    title: text,
    photo: { ...text, format: "binary" },
    scans: { type: "array", items: { contentMediaType: "image/png" } },
  };
  const { tools, warnings } = await read({
    "/optional": posting({ properties }, "multipart/form-data"),
    "/required": posting({ properties, required: ["photo"] }, "multipart/form-data"),
    "/xml": posting(needing("a"), "application/xml"),
  });
  expect(tools.map((tool) => tool.inputSchema.properties)).toEqual([{ title: text }]);
  expect(warnings).toEqual([
    "post_optional is offered without photo, scans, since files cannot be sent.",
    expect.stringMatching(/post_required .* uploads the file photo/),
    expect.stringMatching(/post_xml .* application\/xml made from a structure/),
  ]);
});
