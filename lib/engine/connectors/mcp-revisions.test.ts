import { expect, onTestFinished, test } from "vitest";
import { startMcpServer } from "@/e2e/support/mcp-server";
import { untilTestEnds } from "@/e2e/support/test-workspace";
import { createOutbound } from "@/lib/platform/outbound/outbound";
import { discoverMcpTools } from "./mcp-discovery";
import { McpSessions } from "./mcp-sessions";

test.each([
  ["2026-07-28", 0],
  ["2025-11-25", 3],
])("a server on revision %s is listed, called, outlived and told of a Stop", async (revision, sessionCount) => {
  const server = await untilTestEnds(startMcpServer(revision));
  const outbound = createOutbound();
  const sessions = new McpSessions();
  onTestFinished(() => sessions.close().then(outbound.close));
  const connection = { url: server.url, auth: { type: "none" }, fetch: outbound.fetchFor({ allowPrivate: true }) };
  const call = (id, { signal } = new AbortController()) =>
    sessions.call("key", connection, "lookup_order", { id }, signal);
  const delivered = { isError: false, output: expect.stringContaining("Delivered") };

  expect((await discoverMcpTools(connection)).tools).toMatchObject([{ name: "lookup_order", readOnly: true }]);
  expect(await call("1")).toMatchObject(delivered);
  await server.restart();
  expect(await Promise.all([call("2"), call("3")])).toMatchObject([delivered, delivered]);
  expect(server.seen).toMatchObject({ calls: 3, sessions: sessionCount, revisions: new Set([revision]) });

  const stop = new AbortController();
  const endless = call("endless", stop);
  await expect.poll(() => server.seen.calls, { timeout: 10_000 }).toBe(4);
  stop.abort();
  expect(await endless).toMatchObject({ isError: true, output: "The call was stopped before it finished." });
  await expect.poll(() => server.seen.cancelled, { timeout: 10_000 }).toBe(1);
  expect(await call("5")).toMatchObject(delivered);
});
