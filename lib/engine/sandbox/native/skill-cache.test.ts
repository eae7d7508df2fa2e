import { existsSync } from "node:fs";
import { mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { skillOfTexts } from "../skill-of-texts";
import { SkillCache } from "./skill-cache";

it("stages a skill once, and makes room by dropping only skills that are not in use", async () => {
  const dir = await mkdtemp(path.join(tmpdir(), "skillyard-cache-"));
  onTestFinished(() => rm(dir, { recursive: true }));
  const cache = new SkillCache(dir, 20_000);
  const [held, ...others] = [..."abcde"].map((text) => skillOfTexts("probe", { "scripts/a.py": text }));
  const readFile = vi.spyOn(held, "readFile");

  await cache.use(held, async (folder) => {
    for (const skill of others) await cache.use(skill, async () => undefined);
    expect(existsSync(path.join(folder, "scripts/a.py"))).toBe(true);
  });
  await cache.use(held, async () => undefined);
  expect(readFile).toHaveBeenCalledTimes(1);
  expect((await readdir(dir)).length).toBeLessThanOrEqual(3);
});
