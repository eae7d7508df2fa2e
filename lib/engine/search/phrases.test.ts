import { expect, test } from "vitest";
import { SearchIndex } from "./search-index";

test("words that stand side by side, as in the query, count for more", () => {
  const index = new SearchIndex<string>();
  index.set("apart", { name: "a", description: "Email about cold weather", body: "" });
  index.set("together", { name: "b", description: "Weather for cold emails", body: "" });
  expect(index.search("write a cold email").map(({ id }) => id)).toEqual(["together", "apart"]);
});
