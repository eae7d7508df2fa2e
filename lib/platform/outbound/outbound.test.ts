import { once } from "node:events";
import { text } from "node:stream/consumers";
import { afterAll, beforeEach, expect, test } from "vitest";
import { listenOnLoopback } from "@/e2e/support/crm-server";
import { describeError } from "@/lib/engine/describe-error";
import { createOutbound } from "./outbound";

let seen = [];
async function serve(request, response) {
  const { pathname, searchParams } = new URL(request.url, "http://localhost");
  const { method, headers, socket } = request;
  seen.push({ pathname, method, headers, body: await text(request), port: socket.remotePort, response });
  if (pathname === "/stream") response.write("first");
  else if (pathname === "/empty") response.writeHead(204).end();
  else if (pathname === "/loop") response.writeHead(302, { location: "/loop" }).end();
  else if (pathname === "/redirect")
    response.writeHead(Number(searchParams.get("status")), { location: searchParams.get("to") }).end();
  else if (pathname !== "/silent") response.end("hello");
}
const [home, away] = await Promise.all([listenOnLoopback(serve), listenOnLoopback(serve)]);
const outbound = createOutbound();
const admin = outbound.fetchFor({ allowPrivate: true });
const member = outbound.fetchFor({ allowPrivate: false });
const redirect = (status, to) => `${home.url}/redirect?${new URLSearchParams({ status, to })}`;
const post = { method: "POST", headers: { "x-key": "secret" }, body: "data" };

beforeEach(() => {
  seen = [];
});
afterAll(() => Promise.all([outbound.close(), home.close(), away.close()]));

test.each(["127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"])("refuses %s to a member", async (host) => {
  await (await admin(home.url)).text();
  await expect(member(home.url.replace("127.0.0.1", host))).rejects.toThrow(
    /is a private address; only a workspace admin may point Skillyard at one/,
  );
  expect(seen).toHaveLength(1);
});

test("a public server cannot name a private address, even in an admin's config", async () => {
  // The naming server's address is only classified, and never connected to.
  const namedBy = (url) => outbound.fetchNamedBy({ allowPrivate: true, url })(home.url);
  await expect(namedBy("https://[2600::1]/mcp")).rejects.toThrow("is a private address");
  expect(await (await namedBy(away.url)).text()).toBe("hello");
  expect(seen).toHaveLength(1);
});

test("takes a string, a URL or a Request, and reuses connections", async () => {
  for (const call of [
    () => admin(home.url.replace("127.0.0.1", "localhost"), post),
    () => admin(new URL(home.url), { ...post, headers: new Headers(post.headers) }),
    () => admin(new Request(home.url, post)),
    () => admin(home.url, { ...post, body: Buffer.from("data") }),
  ]) {
    const response = await call();
    expect(response).toBeInstanceOf(Response);
    expect(await response.text()).toBe("hello");
    expect(seen.at(-1)).toMatchObject(post);
  }
  expect(new Set(seen.map(({ port }) => port)).size).toBeLessThan(seen.length);
  expect((await admin(`${home.url}/empty`)).body).toBeNull();
});

test("keeps headers and body on a redirect within the origin", async () => {
  await admin(redirect(307, "/next"), post);
  expect(seen[1]).toMatchObject({ pathname: "/next", ...post });
});

test("carries no header or body to another origin", async () => {
  const response = await admin(redirect(302, `${away.url}/next`), post);
  expect(response.url).toBe(`${away.url}/next`);
  expect(seen[1]).toMatchObject({ method: "GET", body: "" });
  expect(seen[1].headers).not.toHaveProperty("x-key");
  await expect(admin(redirect(307, away.url), post)).rejects.toThrow("does not carry data or credentials");
  expect(seen).toHaveLength(3);
});

test("obeys the redirect mode, and refuses loops and other schemes", async () => {
  expect((await admin(`${home.url}/loop`, { redirect: "manual" })).status).toBe(302);
  await expect(admin(`${home.url}/loop`, { redirect: "error" })).rejects.toThrow("not allowed");
  await expect(admin(`${home.url}/loop`)).rejects.toThrow("more than 5 times");
  await expect(admin(redirect(302, "data:text/plain,hi"))).rejects.toThrow("http:// or https://");
  await expect(admin(home.url.replace("//", "//user:word@"))).rejects.toThrow("user name or password");
});

test.each(["abort", "cancel"])("streams, and hangs up on %s", async (how) => {
  const controller = new AbortController();
  const reader = (await admin(`${home.url}/stream`, { signal: controller.signal })).body.getReader();
  expect(Buffer.from((await reader.read()).value).toString()).toBe("first");
  const closed = once(seen[0].response, "close");
  if (how === "cancel") await reader.cancel();
  else {
    controller.abort();
    await expect(reader.read()).rejects.toMatchObject({ name: "AbortError" });
  }
  await closed;
});

test("failures read as sentences, with the address", async () => {
  const signal = AbortSignal.timeout(20);
  expect(await admin(`${home.url}/silent`, { signal }).catch(describeError)).toBe("The request timed out");
  expect(await admin(home.url.replace("http", "https")).catch(describeError)).toContain(
    `${new URL(home.url).host} is not HTTPS`,
  );
  const gone = await listenOnLoopback(serve);
  await gone.close();
  expect(await admin(gone.url).catch(describeError)).toContain(`${new URL(gone.url).host} was refused`);
});
