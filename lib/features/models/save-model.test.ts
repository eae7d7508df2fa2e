import { expect, test } from "vitest";
import { apply } from "@/e2e/support/api-helpers";
import { startWorkspace } from "@/e2e/support/test-workspace";

test("a manifest sets, keeps and clears a model's window and prices", async () => {
  const { api } = await startWorkspace();
  const model = { name: "main", provider: "anthropic", model: "claude-sonnet-5" };
  const profile = { contextWindow: 1_000_000, prices: { input: 3, output: 15, cacheRead: 0.3 } };
  const listed = async () => (await api.models.list()).items.find(({ name }) => name === "main");

  await apply(api, { kind: "Model", ...model, ...profile });
  expect(await listed()).toMatchObject(profile);
  const reordered = { ...model, ...profile, prices: { cacheRead: 0.3, output: 15, input: 3 } };
  expect(await api.models.update(reordered)).toMatchObject({ changed: false });
  await expect(api.models.update({ ...model, contextWindow: 32 })).rejects.toThrow("whole number of tokens");
  await expect(api.models.update({ ...model, prices: { input: 3 } })).rejects.toThrow("output");
  await apply(api, { kind: "Model", ...model });
  expect(await listed()).toMatchObject({ contextWindow: null, usualWindow: 200_000, prices: null });
});
