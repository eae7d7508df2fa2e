import { text } from "node:stream/consumers";
import { afterAll, beforeEach, expect, test } from "vitest";
import { listenOnLoopback } from "@/e2e/support/crm-server";
import { callHttpTool } from "./call-http-tool";
import { readOpenApi } from "./openapi-tools";

let seen;
let reply;
const server = await listenOnLoopback(async (request, response) => {
  seen = { url: request.url, headers: request.headers, body: await text(request) };
  reply(response);
});
afterAll(server.close);
beforeEach(() => {
  seen = undefined;
  reply = (response) => response.end("done");
});

const body = (type) => ({ requestBody: { content: { [type]: { schema: { properties: { note: {}, tags: {} } } } } } });
const parameters = [
  { name: "tag", in: "query" },
  { name: "ids", in: "query", explode: false },
  { name: "filter", in: "query", style: "deepObject" },
  { name: "X-Trace", in: "header" },
  { name: "X-Key", in: "header" },
  { name: "theme", in: "cookie" },
];
const paths = {
  "/items/{id}": {
    get: { parameters },
    post: body("application/json"),
    put: body("application/x-www-form-urlencoded"),
  },
};
const document = { openapi: "3.1.0", servers: [{ url: `${server.url}/ignored` }], paths };
const [get, postJson, putForm] = JSON.parse(JSON.stringify((await readOpenApi({ document }, fetch)).tools));
const call = (
  tool,
  input,
  { auth = { type: "header", name: "x-key", value: "s3cret/key" }, signal = new AbortController().signal } = {},
) => callHttpTool(tool, input, { url: `${server.url}/v1/?tenant=7`, auth, fetch }, signal);

test("writes each parameter in its style, as data, under the config's address", async () => {
  const input = {
    id: "../a?b#c",
    tag: ["x&y", "z"],
    ids: [1, 2],
    filter: { age: 3 },
    "X-Trace": ["a", "b"],
    theme: "a; b=c",
  };
  expect(await call(get, input)).toEqual({
    output: "done",
    isError: false,
    credentialRejected: false,
    request: expect.stringMatching(/^GET \{config\}\/items\/\.\.%2Fa%3Fb%23c\?tag=x.*x-key: \[redacted\]/s),
  });
  expect(seen.url).toBe("/v1/items/..%2Fa%3Fb%23c?tenant=7&tag=x%26y&tag=z&ids=1,2&filter%5Bage%5D=3");
  expect(seen.headers).toMatchObject({ "x-key": "s3cret/key", "x-trace": "a,b", cookie: "theme=a%3B%20b%3Dc" });
});

test("sends JSON and form bodies", async () => {
  await call(postJson, { id: 1, note: null, tags: ["a"] });
  expect(seen).toMatchObject({ body: '{"note":null,"tags":["a"]}', headers: { "content-type": "application/json" } });
  await call(putForm, { id: 1, note: "a&b", tags: ["a", "b"] });
  expect(seen.body).toBe("note=a%26b&tags=a&tags=b");
});

test.each([
  [{ id: ".." }, 'cannot be "." or ".."'],
  [{ id: "" }, "cannot be empty"],
  [{}, "needs id"],
  [{ id: 1, colour: "red" }, "does not take colour"],
  [{ id: 1, "X-Trace": "a\r\nx-key: mine" }, "one line"],
  [{ id: 1, "X-Key": "mine" }, "set by the config's credential"],
])("refuses %j without sending it", async (input, message) => {
  expect(await call(get, input)).toMatchObject({ isError: true, output: expect.stringContaining(message) });
  expect(seen).toBeUndefined();
});

test("reports a rejected credential without repeating it", async () => {
  reply = (response) => response.writeHead(401).end(`Bad login: ${seen.headers.authorization} (hunter2)`);
  expect(await call(get, { id: 1 }, { auth: { type: "basic", username: "shop", password: "hunter2" } })).toEqual({
    request: "GET {config}/items/1\naccept: application/json, */*;q=0.8\nauthorization: [redacted]",
    output: "HTTP 401 Unauthorized\nBad login: Basic [redacted] ([redacted])",
    isError: true,
    credentialRejected: true,
  });
});

test("describes binary answers and refuses huge ones", async () => {
  reply = (response) => response.writeHead(200, { "content-type": "image/png" }).end(Buffer.alloc(9));
  expect((await call(get, { id: 1 })).output).toContain("9 bytes of image/png");
  reply = (response) => response.end(Buffer.alloc(6 * 1024 * 1024));
  expect(await call(get, { id: 1 })).toMatchObject({ isError: true, output: expect.stringContaining("limit of 5 MB") });
});

test("stops when asked", async () => {
  const controller = new AbortController();
  reply = () => controller.abort();
  expect((await call(get, { id: 1 }, { signal: controller.signal })).output).toContain("stopped");
});
