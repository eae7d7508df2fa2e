import { request } from "node:http";
import { json } from "node:stream/consumers";
import { encode } from "next-auth/jwt";
import { expect, test } from "vitest";
import { ADMIN } from "@/e2e/support/test-environment";
import { startHelpdesk, startWorkspace } from "@/e2e/support/test-workspace";
import { signIn, signOut } from "@/lib/features/people/sign-ins";
import { sessionCookie } from "./identify-caller";

const authorization = `Bearer ${ADMIN.key}`;

test("health and the OpenAPI document need no key", async () => {
  const { url } = (await startWorkspace()).server;
  expect(await (await fetch(`${url}/api/health`)).json()).toEqual({ status: "ok", embeddings: "off" });
  const { paths } = await (await fetch(`${url}/api/v1/openapi.json`)).json();
  expect(Object.keys(paths)).toEqual(expect.arrayContaining(["/skills", "/agents/{name}/runs", "/runs/{id}/events"]));
});

test("errors are a code and a message that names the cause", async () => {
  const { url } = (await startWorkspace()).server;
  const answer = async (path, init) => {
    const response = await fetch(`${url}/api/v1${path}`, { headers: { authorization }, ...init });
    return [response.status, await response.json()];
  };
  const refusal = (status, code, cause) => [status, { code, message: expect.stringContaining(cause) }];
  expect(await answer("/skills", { headers: {} })).toEqual(refusal(401, "UNAUTHORIZED", "API key"));
  expect(await answer("/nowhere")).toEqual(refusal(404, "NOT_FOUND", "no such route"));
  expect(await answer("/skills?limit=many")).toEqual(refusal(400, "BAD_REQUEST", "limit"));
  expect(await answer("/skills/a%00b")).toEqual(refusal(400, "BAD_REQUEST", "NUL"));
  expect(await answer("/agents", { method: "POST", body: "{" })).toEqual(refusal(400, "BAD_REQUEST", "not valid JSON"));
  expect(await answer("/agents", { method: "POST", body: '{"name":"a b"}' })).toEqual(
    refusal(400, "BAD_REQUEST", "name: Use"),
  );
  expect(await answer("/skills?q=&repository=&limit=&cursor=")).toEqual([
    200,
    { items: [], nextCursor: null, total: 0 },
  ]);
});

test("an import past the limit is refused before it is sent", async () => {
  const { url } = (await startWorkspace()).server;
  const headers = {
    authorization,
    "content-disposition": 'attachment; filename="big.zip"',
    "content-length": 501 * 2 ** 20,
  };
  const upload = request(`${url}/api/v1/repositories/big/imports`, { method: "POST", headers });
  upload.write("PK");
  const response = await new Promise((resolve) => upload.on("response", resolve));
  expect([response.statusCode, await json(response)]).toEqual([
    413,
    expect.objectContaining({ message: expect.stringContaining("500 MB") }),
  ]);
  upload.destroy();
});

test("a cookie writes only from the studio's own origin, and ends with its sign-in", async () => {
  const { url, platform } = (await startWorkspace()).server;
  const { signInId } = await signIn(platform, { ...ADMIN, client: "192.0.2.1" });
  const { name, secret } = sessionCookie(platform);
  const cookie = `${name}=${await encode({ token: { sub: signInId }, secret, salt: name })}`;
  const create = async (headers) =>
    (
      await fetch(`${url}/api/v1/repositories`, {
        method: "POST",
        headers: { cookie, ...headers },
        body: '{"name":"a"}',
      })
    ).status;

  expect(await create({ origin: "http://127.0.0.1:1" })).toBe(403);
  expect(await create({})).toBe(403);
  expect(await create({ origin: url })).toBe(200);
  await signOut(platform, signInId);
  expect(await create({ origin: url })).toBe(401);
});

test("a run is server-sent events, and replays from Last-Event-ID", async () => {
  const { server, api } = await startHelpdesk([{ text: "Hello." }]);
  await api.agents.release({ name: "helpdesk" });
  const read = async (path, init) => {
    const response = await fetch(`${server.url}/api/v1${path}`, {
      ...init,
      headers: { authorization, ...init.headers },
    });
    expect(response.headers.get("content-type")).toBe("text/event-stream");
    return [...(await response.text()).matchAll(/^id: (\d+)\ndata: (.*)$/gm)].map(([, id, data]) => ({
      id,
      ...JSON.parse(data),
    }));
  };
  const events = await read("/agents/helpdesk/runs", { method: "POST", body: '{"message":"Hi"}' });
  expect(events[0]).toMatchObject({
    type: "run.started",
    runId: expect.any(String),
    conversationId: expect.any(String),
  });
  expect(events.at(-1)).toMatchObject({ type: "run.finished", status: "completed", text: "Hello." });

  const path = `/runs/${events[0].runId}/events`;
  expect(await read(path, {})).toEqual(events);
  expect(await read(path, { headers: { "last-event-id": events[1].id } })).toEqual(events.slice(2));
});
