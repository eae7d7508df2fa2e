import { expect, test } from "vitest";
import { splitPages } from "./split-pages";

test.each(["", "a", "aa", "aaa"])("pages break between characters (offset %j)", (offset) => {
  const text = offset + "😀".repeat(20_000);
  const pages = splitPages(text, 128_000);
  expect(pages.join("")).toBe(text);
  expect(pages.map((page) => page.isWellFormed())).toEqual([true, true, true]);
});

test("32 KB is one page", () => {
  expect(splitPages("a".repeat(32 * 1024), 128_000)).toHaveLength(1);
});
