import { afterEach, expect, test, vi } from "vitest";
import { makeSkill } from "@/e2e/support/scripted-conversation";
import { topicMeaning } from "@/e2e/support/topic-embedder";
import { SkillIndex } from "./skill-index";

afterEach(() => vi.useRealTimers());

const names = (skills) => skills.map(({ name }) => name);

test("steps share what is indexed, and each ranks only its own versions", async () => {
  const index = new SkillIndex(topicMeaning());
  const readBody = vi.fn(async () => "Water the plants.");
  const unchanged = () => Array.from({ length: 60 }, (_, n) => makeSkill(`skill-${n}`, { readBody }));
  const before = index.searchOf([...unchanged(), makeSkill("travel", { body: "Ferries." })]);
  const after = index.searchOf([...unchanged(), makeSkill("travel", { description: "Book a train." })]);
  expect((await Promise.all([before("ferries", 5), after("ferries", 5)])).map(names)).toEqual([["travel"], []]);
  await index.ranker.embed();
  expect([await before("railway", 5), await after("railway", 5)].map(names)).toEqual([[], ["travel"]]);
  expect(readBody).toHaveBeenCalledTimes(60);
  expect(index.ranker.size).toBe(62);
});

test("a version that no step has ranked for hours is dropped, and comes back when one does", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  const index = new SkillIndex();
  const search = index.searchOf([makeSkill("travel")]);
  await search("travel", 1);
  vi.advanceTimersByTime(3 * 3_600_000);
  index.dropUnused();
  expect(index.ranker.size).toBe(0);
  expect(names(await search("travel", 1))).toEqual(["travel"]);
});

test("a body that could not be read fails that search, and is read again for the next", async () => {
  const readBody = vi.fn(async () => "Ferries.").mockRejectedValueOnce(new Error("Busy"));
  const search = new SkillIndex().searchOf([makeSkill("travel", { readBody })]);
  await expect(search("ferries", 1)).rejects.toThrow("Busy");
  expect(names(await search("ferries", 1))).toEqual(["travel"]);
});
