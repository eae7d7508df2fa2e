import { afterEach, expect, test, vi } from "vitest";
import { topicMeaning } from "@/e2e/support/topic-embedder";
import { Ranker } from "./ranker";

afterEach(() => vi.useRealTimers());

function arrange() {
  const meaning = topicMeaning();
  const ranker = new Ranker(meaning);
  const set = (name, description) => ranker.set(name, { name, description, body: "" });
  set("returns", "Repay a buyer.");
  set("travel", "Book a train.");
  set("refund", "Other things.");
  for (let n = 0; n < 20; n++) set(`filler-${n}`, "Water the plants.");
  const find = async (query, options) => (await ranker.search(query, options)).map(({ id }) => id);
  return { meaning, ranker, set, find };
}

test("meaning finds what words miss, follows edits, and respects the filter and an exact name", async () => {
  const { meaning, ranker, set, find } = arrange();
  expect(await find("railway")).toEqual(["travel"]);
  expect(meaning.track).toHaveBeenCalledOnce();
  expect(await find("railway", { accept: (id) => id !== "travel" })).toEqual([]);
  expect(await find("refund")).toEqual(["refund", "returns"]);
  for (const nonsense of ["xqzzv", "?!", ""]) expect(await find(nonsense)).toEqual([]);

  meaning.model.documents.mockClear();
  set("commute", "Take the train.");
  ranker.delete("travel");
  expect(await find("railway")).toEqual(["commute"]);
  expect(meaning.model.documents.mock.calls.flat(2).join()).not.toMatch(/Repay|Water/);
});

test("the embedder may come, change and go", async () => {
  const { meaning, find } = arrange();
  meaning.embedder.mockResolvedValue(null);
  expect([await find("railway"), await find("train")]).toEqual([[], ["travel"]]);
  for (const model of [meaning.model, { ...topicMeaning().model, key: "other" }]) {
    meaning.embedder.mockResolvedValue(model);
    expect(await find("railway")).toEqual(["travel"]);
    expect(model.documents).toHaveBeenCalled();
  }
  meaning.embedder.mockResolvedValue(null);
  expect(await find("railway")).toEqual([]);
});

test("while many vectors are missing, only searches that could rank those documents do without meaning", async () => {
  const { meaning, ranker, set, find } = arrange();
  await ranker.embed();
  meaning.model.documents.mockReturnValue(new Promise(() => {}));
  for (let n = 0; n < 100; n++) set(`new-${n}`, "Water the plants.");
  expect(await find("railway")).toEqual([]);
  expect(await find("railway", { accept: (id) => !id.startsWith("new") })).toEqual(["travel"]);
  expect(meaning.onError).not.toHaveBeenCalled();
});

test.each([
  ["query", "fails", () => Promise.reject(new Error("Down")), /Down/],
  ["documents", "fails", () => Promise.reject(new Error("Down")), /Down/],
  ["query", "hangs", () => new Promise(() => {}), /more than 2 seconds/],
])("when embedding the %s %s, words answer, and meaning is tried again later", async (method, _, fault, message) => {
  vi.useFakeTimers({ toFake: ["Date", "setTimeout", "clearTimeout"] });
  const { meaning, ranker, find } = arrange();
  if (method === "query") await ranker.embed();
  meaning.model[method].mockImplementationOnce(fault);
  const found = find("train");
  await vi.advanceTimersByTimeAsync(2000);
  expect(await found).toEqual(["travel"]);
  expect(await find("railway")).toEqual([]);
  expect(meaning.onError.mock.calls).toEqual([[expect.objectContaining({ message: expect.stringMatching(message) })]]);
  vi.advanceTimersByTime(30_000);
  expect(await find("railway")).toEqual(["travel"]);
});
