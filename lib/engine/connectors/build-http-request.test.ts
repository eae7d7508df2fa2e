import { text } from "node:stream/consumers";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { listenOnLoopback } from "@/e2e/support/crm-server";
import { callHttpTool } from "./call-http-tool";
import { readOpenApi } from "./openapi-tools";

let seen;
const server = await listenOnLoopback(async (request, response) => {
  seen = { url: request.url, headers: request.headers, body: await text(request) };
  response.end("done");
});
afterAll(server.close);

/** A function that calls the operation, and gives what the server saw or why nothing was sent. */
async function caller(path, operation, { query = "", auth = { type: "none" } } = {}) {
  const document = { openapi: "3.1.0", paths: { [path]: { post: operation } } };
  const { tools, warnings } = await readOpenApi({ document }, fetch);
  expect(warnings).toEqual([]);
  const tool = JSON.parse(JSON.stringify(tools[0]));
  return async (input) => {
    seen = undefined;
    const connection = { url: server.url + query, auth, fetch };
    const { output } = await callHttpTool(tool, input, connection, new AbortController().signal);
    return seen ?? { refused: output };
  };
}

const sending = (mediaType, media) => ({ requestBody: { content: { [mediaType]: media } } });
const formOf = ({ body, headers }) =>
  new Response(body, { headers: { "content-type": headers["content-type"] } }).formData();
const json = { content: { "application/json": {} } };

// The rows with a style are those of the specification's table (3.0.4 and 3.1.1).
test.each([
  ["path", { style: "simple" }, "a", "a,b", "R,1,G,2"],
  ["path", { style: "simple", explode: true }, "a", "a,b", "R=1,G=2"],
  ["path", { style: "label" }, ".a", ".a,b", ".R,1,G,2"],
  ["path", { style: "label", explode: true }, ".a", ".a.b", ".R=1.G=2"],
  ["path", { style: "matrix" }, ";c=a", ";c=a,b", ";c=R,1,G,2"],
  ["path", { style: "matrix", explode: true }, ";c=a", ";c=a;c=b", ";R=1;G=2"],
  ["path", json, "%22a%22", "%5B%22a%22%2C%22b%22%5D", "%7B%22R%22%3A1%2C%22G%22%3A2%7D"],
  ["query", { style: "form" }, "c=a", "c=a&c=b", "R=1&G=2"],
  ["query", { style: "form", explode: false }, "c=a", "c=a,b", "c=R,1,G,2"],
  ["query", { style: "spaceDelimited" }, "c=a", "c=a%20b", "c=R%201%20G%202"],
  ["query", { style: "pipeDelimited" }, "c=a", "c=a%7Cb", "c=R%7C1%7CG%7C2"],
  ["query", { style: "deepObject", explode: true }, "c=a", "c%5B0%5D=a&c%5B1%5D=b", "c%5BR%5D=1&c%5BG%5D=2"],
  ["query", json, "c=%22a%22", "c=%5B%22a%22%2C%22b%22%5D", "c=%7B%22R%22%3A1%2C%22G%22%3A2%7D"],
  ["header", { style: "simple" }, "a", "a,b", "R,1,G,2"],
  ["header", { style: "simple", explode: true }, "a", "a,b", "R=1,G=2"],
  ["header", json, '"a"', '["a","b"]', '{"R":1,"G":2}'],
  ["cookie", { style: "form" }, "c=a", "c=a; c=b", "R=1; G=2"],
  ["cookie", { style: "form", explode: false }, "c=a", "c=a,b", "c=R,1,G,2"],
])("writes a %s parameter with %j", async (place, fields, ...expected) => {
  const call = await caller(place === "path" ? "/{c}" : "/", { parameters: [{ name: "c", in: place, ...fields }] });
  const written = [];
  for (const c of ["a", ["a", "b"], { R: 1, G: 2 }]) {
    const { url, headers } = await call({ c });
    written.push({ path: url.slice(1), query: url.slice(2), header: headers.c, cookie: headers.cookie }[place]);
  }
  expect(written).toEqual(expected);
});

test("allowReserved keeps only what cannot end the value, and an item cannot pass for two", async () => {
  const parameters = [
    { name: "file", in: "query", allowReserved: true },
    { name: "tags", in: "query", style: "pipeDelimited" },
  ];
  const call = await caller("/", { parameters });
  expect((await call({ file: "a/b:c&d=e#%2F" })).url).toBe("/?file=a/b:c%26d%3De%23%252F");
  expect((await call({ tags: ["a|b"] })).refused).toContain('separated by "|"');
});

test("what the config sets stands, and does not block an operation that requires it", async () => {
  const parameters = [
    { name: "version", in: "query", required: true },
    { name: "X-Key", in: "header", required: true },
    { name: "filter", in: "query" },
  ];
  const auth = { type: "header", name: "x-key", value: "s3cret" };
  const call = await caller("/", { parameters }, { query: "?version=2&tenant=7", auth });
  const input = { version: "1", "X-Key": "mine" };
  expect(await call(input)).toMatchObject({ url: "/?version=2&tenant=7", headers: { "x-key": "s3cret" } });
  expect((await call({ ...input, filter: { tenant: 8 } })).refused).toContain("tenant is set by the config");
});

test("sends form, multipart and text bodies", async () => {
  const schema = { properties: { note: {}, tags: {}, address: {}, meta: {}, ids: {}, code: {} } };
  const encoding = {
    meta: { style: "deepObject" },
    ids: { explode: false },
    code: { contentType: "application/json" },
  };
  const input = { note: "é&\n", tags: ["a", "b"], address: { zip: 1 }, meta: { k: "v" }, ids: [1, 2], code: "x" };
  for (const mediaType of ["application/x-www-form-urlencoded", "multipart/form-data"]) {
    const request = await (await caller("/", sending(mediaType, { schema, encoding })))(input);
    expect([...(await formOf(request))]).toEqual([
      ["note", "é&\n"],
      ["tags", "a"],
      ["tags", "b"],
      ["address", '{"zip":1}'],
      ["meta[k]", "v"],
      ["ids", "1,2"],
      ["code", '"x"'],
    ]);
  }
  expect(seen.body).toContain('name="address"\r\nContent-Type: application/json\r\n');

  const call = await caller("/", sending("text/csv", {}));
  expect(await call({ body: "a,é\n" })).toMatchObject({
    body: "a,é\n",
    headers: { "content-type": "text/csv; charset=utf-8" },
  });
});

const AWKWARD = [
  ...["..", ".", "/", "\\", "%2e", "%2F", "%", "?", "#", "&", "=", ";", "; ", ",", "+", " ", '"', "[", "]", "--"],
  ...["\r\n", "\n", "\0", "é", "😀", "a", "session", "Session", "tenant", "cookie: session=mine"],
];
const awkward = fc.string({ unit: fc.constantFrom(...AWKWARD), maxLength: 3 });

test.each(["simple", "label", "matrix"])("a model's text stays data, with a %s path", async (style) => {
  const parameters = [
    { name: "path", in: "path", style },
    { name: "query", in: "query", allowReserved: style === "label" },
    { name: "header", in: "header" },
    { name: "crumb", in: "cookie" },
    { name: "queries", in: "query" },
    { name: "crumbs", in: "cookie" },
  ];
  const config = { query: "/v1?tenant=7", auth: { type: "header", name: "cookie", value: "session=s3cret" } };
  const call = await caller("/items/{path}/notes", { parameters, ...sending("multipart/form-data", {}) }, config);
  const plain = {
    path: "p",
    query: "q",
    header: "h",
    crumb: "c",
    queries: { k: "v" },
    crumbs: { k: "v" },
    body: { k: "v" },
  };
  const headerNames = Object.keys((await call(plain)).headers);
  const entry = fc.tuple(awkward, awkward).map(([key, value]) => ({ [key]: value }));
  const change = fc.oneof(
    ...Object.entries(plain).map(([key, value]) => fc.record({ [key]: typeof value === "string" ? awkward : entry })),
  );
  let sent = 0;

  const staysData = fc.asyncProperty(change, async (changed) => {
    const input = { ...plain, ...changed };
    const request = await call(input);
    if (request.refused) {
      expect(request.refused).toMatch(/cannot be empty|cannot be "\."|one line of ASCII|is set by the config/);
      return;
    }
    sent++;
    const url = new URL(request.url, server.url);
    const segment = { simple: input.path, label: `.${input.path}`, matrix: `;path${input.path && `=${input.path}`}` };
    expect(url.pathname.split("/").map(decodeURIComponent)).toEqual(["", "v1", "items", segment[style], "notes"]);

    const cookies = request.headers.cookie.split(";").map((pair) => pair.trim().split("=").map(decodeURIComponent));
    expect(cookies).toEqual([["session", "s3cret"], ["crumb", input.crumb], ...Object.entries(input.crumbs)]);
    expect(cookies.filter(([name]) => /^session$/i.test(name))).toHaveLength(1);
    expect([...url.searchParams]).toEqual([["tenant", "7"], ["query", input.query], ...Object.entries(input.queries)]);
    expect(url.searchParams.getAll("tenant")).toEqual(["7"]);
    expect(Object.keys(request.headers)).toEqual(headerNames);
    expect(request.headers.header).toBe(input.header.trim());
    expect([...(await formOf(request)).values()]).toEqual(Object.values(input.body));
  });
  const examples = [{ path: ".." }, { path: "." }, { crumbs: { session: "mine" } }, { queries: { tenant: "8" } }];
  await fc.assert(staysData, { seed: 1, numRuns: 150, examples: examples.map((one) => [one]) });
  expect(sent).toBeGreaterThan(120);
});
