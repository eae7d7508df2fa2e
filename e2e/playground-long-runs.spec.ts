import { apply } from "./support/api-helpers";
import { startBuiltServer } from "./support/built-server";
import { ACTIVATE, test as base, createShopAgent, expect, partsOf, REFUND } from "./support/playground-test";
import { createTestEnvironment } from "./support/test-environment";

type Server = Awaited<ReturnType<typeof startBuiltServer>>;
type Crashing = Server & { dataDir: string; crash(): Promise<void>; restart(): Promise<void> };

const test = base.extend<{ crashing: Crashing }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  async crashing({}, use) {
    const { env, dataDir, remove } = await createTestEnvironment();
    let server = await startBuiltServer(env);
    await use({
      ...server,
      dataDir,
      crash: () => server.stop("SIGKILL"),
      async restart() {
        server = await startBuiltServer({ ...env, PORT: new URL(server.url).port });
      },
    });
    await server.stop();
    await remove();
  },
  studio: ({ crashing }, use) => use(crashing),
});

test("a run outlives its tab, and the page reattaches after a crash", async ({
  page,
  context,
  api,
  crashing,
  crm,
  model,
}) => {
  test.slow();
  const { log, call, send } = partsOf(page);
  const replies = log.getByRole("article", { name: "Reply" });
  await createShopAgent(api, "scripted");
  const tab = await context.newPage();
  const late = tab.waitForEvent("close", { timeout: 0 }).then(() => ({ text: "Written with nobody watching." }));
  model.replies.push(late, { text: ["Half ", "of it"], hang: true });
  await tab.goto("/playground?agent=shop");
  await partsOf(tab).send("Take your time");
  await expect(tab).toHaveURL(/conversation=/);
  const address = tab.url();
  await tab.close();
  await page.goto(address);
  await expect(replies).toHaveText(["Written with nobody watching."]);

  await send("Go on");
  await expect(replies.nth(1)).toHaveText("Half of it");
  await page.reload();
  await expect(replies.nth(1)).toHaveText("Half of it");
  await crashing.crash();
  await expect(page.getByText("Connection lost. Reconnecting…")).toBeVisible();
  await crashing.restart();
  // The dead server's lease has to run out first.
  await expect(log.getByRole("alert")).toContainText("The server stopped during this run.", { timeout: 45_000 });
  await expect(replies).toHaveText(["Written with nobody watching.", "Half of it"]);

  model.replies.push(ACTIVATE, REFUND, { text: "Paid." });
  await send("Refund A-1042");
  await expect(call("crm.refund")).toContainText("Needs approval");
  await crashing.crash();
  await crashing.restart();
  await call("crm.refund").getByRole("button", { name: "Approve" }).click();
  await expect(replies.last()).toHaveText("Paid.");
  expect(crm.requests.filter(({ path }) => path === "/refunds")).toHaveLength(1);
});

test("tokens, cost, retries and compaction show in chat and trace", async ({ page, api, crm: _, model }) => {
  const { log, trace, details, send } = partsOf(page);
  await createShopAgent(api, "scripted");
  await page.goto("/playground?agent=shop");
  const busy = { status: 429, error: "Too many requests." };
  model.replies.push({ ...busy, headers: { "retry-after": "50" } });
  await send("Hello");
  await expect(log).toContainText(/Waiting 50s before retry 1\..*Too many requests\./);
  await page.getByRole("button", { name: "Stop", exact: true }).click();
  await expect(log).toContainText(/The run ended before retry 1\..*Stopped/);

  model.replies.push({ ...busy, headers: { "retry-after": "1" } }, ACTIVATE, { text: "A long answer. ".repeat(600) });
  await send("Tell me all about refunds");
  for (const part of [log, trace]) {
    await expect(part).toContainText("Waited 1s before retry 1.");
    await expect(part).toContainText(/200 in.* · 20 out · Set prices for a cost/);
  }
  await expect(trace.getByRole("button", { name: "Step answer" }).last()).toContainText("scripted");

  const prices = { input: 3, output: 15, cacheRead: 0.3 };
  await apply(api, {
    kind: "Model",
    name: "scripted",
    provider: "openai-compatible",
    baseUrl: model.url,
    model: "m",
    prices,
  });
  model.replies.push({ text: "Yes.", cached: 80 });
  await send("Is that so?");
  // 20 × 3 + 80 × 0.3 + 10 × 15 = 234 millionths of a dollar.
  await expect(log).toContainText("100 in (80 cached) · 10 out · $0.00023");
  await trace.getByRole("button", { name: "Model call" }).last().click();
  await expect(details).toContainText("100 in (80 cached) · 10 outCost$0.00023");

  const overflow = { status: 400, error: "This model's maximum context length is 2000 tokens." };
  model.replies.push(overflow, ...Array(9).fill({ text: "They asked about refunds." }));
  await send("And in short?");
  await expect(log).toContainText(/summarized.*They asked about refunds\./);
  await log.getByRole("button", { name: "Earlier messages were summarized" }).click();
  await trace.getByRole("button", { name: "Compacted" }).click();
  for (const part of [log, details])
    await expect(part).toContainText(/Kept word for wordrefunds.*They asked about refunds\./s);
});

test("one step runs alone, on outputs that the builder gives", async ({ page, api, model }) => {
  const { log } = partsOf(page);
  const steps = [
    { name: "triage", model: "scripted" },
    { name: "answer", model: "scripted", instructions: "The topic is {{steps.triage.output}}." },
  ];
  await apply(api, { kind: "Agent", name: "desk", steps });
  await page.goto("/agents/desk?step=answer");
  await page.getByRole("button", { name: "Run this step" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("textbox", { name: "Output of triage" }).fill("lost parcels");
  await dialog.getByRole("textbox", { name: "Message" }).fill("Where is it?");
  await dialog.getByRole("button", { name: "Run step" }).click();
  await expect(log).toContainText("Done.");
  await expect(page.getByRole("region", { name: "Variant" })).toContainText("Only step answer");
  expect(model.requests.map((request) => JSON.stringify(request))).toEqual([expect.stringContaining("lost parcels")]);
});
