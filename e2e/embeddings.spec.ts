import { publish, skillText } from "./support/api-helpers";
import { listenOnLoopback } from "./support/crm-server";
import { startEmbeddingsServer } from "./support/embeddings-server";
import { test as base, expect } from "./support/studio-test";

/** Its hub sends 100 KB of the model, and then nothing. */
const test = base.extend({
  async settings({ browserName: _ }, use) {
    const hub = await listenOnLoopback((_, response) => void response.write(Buffer.alloc(100 * 1024)));
    await use({ HF_ENDPOINT: hub.url });
    await hub.close();
  },
});

test("an admin watches a download, changes to an endpoint, retries it, and finds a skill by meaning", async ({
  page,
  api,
}) => {
  const endpoint = await startEmbeddingsServer();
  await publish(api, "shop", {
    "refunds/SKILL.md": skillText("refunds", { description: "Issues a refund." }),
    "tracking/SKILL.md": skillText("tracking", { description: "Finds a parcel." }),
  });
  await page.goto("/settings");
  const search = page.getByRole("region", { name: "Search" });
  await expect(search).toContainText("Search uses words alone.");

  await search.getByText("Local model").click();
  await search.getByRole("button", { name: "Download and turn on" }).click();
  await expect(search).toContainText("100 KB of 22.6 MB");
  await expect(search.getByRole("progressbar", { name: "Downloading" })).toBeVisible();

  await search.getByText("Endpoint", { exact: true }).click();
  await expect(search).toContainText("is sent to this address");
  await search.getByLabel("Address").fill(endpoint.url);
  await search.getByLabel("Model", { exact: true }).fill("small");
  await search.getByLabel("API key").fill("sk-test");
  endpoint.answer = { status: 429, body: { error: { message: "Out of quota" } } };
  await search.getByRole("button", { name: "Apply" }).click();
  await expect(search.getByRole("alert")).toContainText("answered 429: Out of quota");

  endpoint.answer = null;
  await search.getByRole("button", { name: "Retry" }).click();
  await expect(search).toContainText("Search uses words and meaning.");
  await expect(search.getByLabel("API key")).toBeEmpty();

  await page.goto("/skills?q=money+back");
  await expect(page.getByRole("cell", { name: "Issues a refund." })).toBeVisible();
  await expect(page.getByRole("cell", { name: "Finds a parcel." })).toBeHidden();
  await endpoint.close();
});
