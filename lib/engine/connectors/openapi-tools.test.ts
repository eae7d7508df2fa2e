import { expect, test } from "vitest";
import { readOpenApi } from "./openapi-tools";

const offline = async (url) => {
  throw new Error(`No request to ${url} was expected`);
};
const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
const posting = (schema, rest = {}) => ({
  post: { requestBody: { required: true, content: { "application/json": { schema } } }, ...rest },
});
const read = (paths, schemas = {}) =>
  readOpenApi({ document: { openapi: "3.0.3", paths, components: { schemas } } }, offline);
const text = { type: "string" };

test("flattens parameters and an allOf body into one input", async () => {
  const { tools, warnings } = await read(
    {
      "/pets/{petId}": {
        parameters: [
          { name: "petId", in: "path", schema: text, example: "p1" },
          { name: "dry", in: "query", schema: text },
        ],
        ...posting(
          {
            allOf: [
              ref("Base"),
              {
                properties: { age: { type: "integer", nullable: true, minimum: 0, exclusiveMinimum: true } },
                required: ["name", "id"],
              },
            ],
          },
          {
            parameters: [
              { name: "dry", in: "query", schema: { type: "boolean" } },
              { name: "Authorization", in: "header" },
            ],
          },
        ),
      },
    },
    {
      Base: { properties: { id: { ...text, readOnly: true }, name: { ...ref("Name"), description: "Its name" } } },
      Name: text,
    },
  );
  expect(warnings).toEqual([]);
  expect(tools[0].name).toBe("post_pets_by_petId");
  expect(tools[0].inputSchema).toEqual({
    type: "object",
    properties: {
      petId: { ...text, examples: ["p1"] },
      dry: { type: "boolean" },
      name: { ...text, description: "Its name" },
      age: { type: ["integer", "null"], exclusiveMinimum: 0 },
    },
    required: ["petId", "name"],
    additionalProperties: false,
  });
});

test("nests the body, and renames parameters and tools, on a clash", async () => {
  const { tools, warnings } = await read({
    "/a/{id}": posting(
      { properties: { id: text } },
      { operationId: "save it", parameters: [{ name: "id", in: "query" }] },
    ),
    "/b": { get: { operationId: "save_it" } },
  });
  expect(Object.keys(tools[0].inputSchema.properties)).toEqual(["id", "query_id", "body"]);
  expect(tools.map((tool) => tool.name)).toEqual(["save_it", "save_it_get_b"]);
  expect(warnings).toEqual(["GET /b is offered as save_it_get_b, because save_it is taken."]);
});

test("circular and exponentially shared schemas stay small", async () => {
  const schemas = { Tree: { properties: { children: { type: "array", items: ref("Tree") } } }, L40: text };
  for (let level = 0; level < 40; level++) {
    schemas[`L${level}`] = { properties: Object.fromEntries([..."abcdef"].map((key) => [key, ref(`L${level + 1}`)])) };
  }
  const { tools, warnings } = await read({ "/tree": posting(ref("Tree")), "/wide": posting(ref("L0")) }, schemas);
  expect(tools[0].inputSchema.properties.children).toEqual({ type: "array", items: { type: "object" } });
  expect(JSON.stringify(tools[1]).length).toBeLessThan(64_000);
  expect(warnings).toEqual([expect.stringContaining("post_wide has a very large input")]);
});

test("names each operation that cannot be offered, and keeps the rest", async () => {
  const { tools, warnings } = await read(
    {
      "/broken": posting(ref("Missing")),
      "/ring": posting(ref("A")),
      "/file": posting({ $ref: new URL("../../../package.json", import.meta.url).href }),
      "/relative": posting({ $ref: "./package.json" }),
      "/upload": { post: { requestBody: { content: { "image/png": {} } } } },
      "/fine": { get: {} },
    },
    { A: ref("B"), B: ref("A") },
  );
  expect(tools.map((tool) => tool.name)).toEqual(["get_fine"]);
  expect(warnings).toEqual([
    expect.stringMatching(/post_broken .* not offered.*Missing/),
    expect.stringMatching(/post_ring .* back to itself/),
    expect.stringMatching(/post_file .* only from http/),
    expect.stringMatching(/post_relative .* only from http/),
    expect.stringMatching(/post_upload .* image\/png/),
  ]);
});

test("reads YAML and its remote references through the given fetch", async () => {
  const files = new Map([
    [
      "https://example.com/docs/api.yaml",
      `openapi: 3.1.0
servers: [{ url: "/{version}", variables: { version: { default: v2 } } }]
paths: { /pets: { get: { parameters: [{ $ref: "parts/shared.yaml#/limit" }] } } }`,
    ],
    [
      "https://example.com/docs/parts/shared.yaml",
      "limit: { name: limit, in: query, schema: { $ref: '#/count' } }\ncount: { type: integer }",
    ],
  ]);
  const fetch = async (url) => new Response(files.get(url));
  const { tools, suggestedUrl, document } = await readOpenApi(
    { documentUrl: "https://example.com/docs/api.yaml" },
    fetch,
  );
  expect(tools[0].inputSchema.properties).toEqual({ limit: { type: "integer" } });
  expect(suggestedUrl).toBe("https://example.com/v2");
  expect((await readOpenApi({ document }, fetch)).tools).toEqual(tools);
});

test.each([
  ["Swagger 2", { swagger: "2.0" }],
  ["not an OpenAPI document", "<html></html>"],
  ["not an OpenAPI document", undefined],
  ["not valid JSON or YAML", '{"openapi": '],
  ["limit of 16 MB", " ".repeat(17 * 1024 * 1024)],
])("refuses with '%s'", async (message, document) => {
  await expect(readOpenApi({ document }, offline)).rejects.toThrow(message);
});
