import fc from "fast-check";
import { expect, test } from "vitest";
import { SearchIndex } from "./search-index";

function indexOf(skills) {
  const index = new SearchIndex();
  for (const [name, description = "", body = ""] of skills) index.set(name, { name, description, body });
  return index;
}
const ids = (hits) => hits.map((hit) => hit.id);

const index = indexOf([
  ["refunds", "Refunds an order.", "Check the invoice first."],
  ["invoice-check", "Checks an invoice before paying."],
  ["marathon", "Plans running sessions at the café."],
  ["minutes", "整理会议记录"],
  ["BookTool"],
]);

test("a name or description counts for more than a body", () => {
  expect(ids(index.search("invoices"))).toEqual(["invoice-check", "refunds"]);
});

test.each([
  ["refunding", "refunds"],
  ["cafe", "marathon"],
  ["会议", "minutes"],
  ["book", "BookTool"],
])("%s finds %s", (query, id) => {
  expect(ids(index.search(query))).toEqual([id]);
});

test("every prefix of a word finds it, although terms are stemmed", () => {
  for (const typed of ["ru", "run", "runn", "runni", "running"]) {
    expect(ids(index.search(typed, { prefix: true }))).toEqual(["marathon"]);
  }
  expect(index.search("runni")).toEqual([]);
  expect(index.search("runni zebra", { prefix: true })).toEqual([]);
});

test("one typo is forgiven, but a word that a document has is taken as written", () => {
  for (const typed of ["marathn", "marrathon", "marathun", "mraathon", "amrathon"]) {
    expect(ids(index.search(typed))).toEqual(["marathon"]);
  }
  for (const typed of ["mrathn", "karathon", "cave"]) expect(index.search(typed)).toEqual([]);
  const near = indexOf([["trail"], ["train"]]);
  expect(ids(near.search("train"))).toEqual(["train"]);
  expect(ids(near.search("train", { accept: (id) => id !== "train" }))).toEqual(["trail"]);
});

test("an exact name comes first", () => {
  const skills = indexOf([["pdf-tools-pro", "PDF tools: tools for PDF.", "pdf tools"], ["pdf-tools", "Other."], ["x"]]);
  expect(ids(skills.search("PDF tools"))).toEqual(["pdf-tools", "pdf-tools-pro"]);
});

test("reports the share of content words found", () => {
  expect(index.search("please refund the zebra")).toMatchObject([{ id: "refunds", matched: 0.5 }]);
  expect(index.search("?!")).toEqual([]);
});

test("filters before it limits, and breaks ties by name", () => {
  const twins = indexOf(["d", "c", "b", "e"].map((name) => [name, "Same words."]));
  expect(ids(twins.search("words", { limit: 2, accept: (id) => id !== "b" }))).toEqual(["c", "d"]);
});

const text = fc.array(fc.constantFrom("order", "orders", "refund", "rail", "leave")).map((words) => words.join(" "));

test("documents that are not accepted move no score, and pages add up to the whole ranking", () => {
  const documents = fc.array(fc.tuple(text, text, fc.boolean()), { maxLength: 40, size: "max" });
  const property = fc.property(documents, text, fc.integer({ min: 1, max: 5 }), (fields, query, limit) => {
    const all = fields.map(([description, body, shown], n) => [`${shown ? "k" : "x"}${n}`, description, body]);
    const accept = (id) => id.startsWith("k");
    const ranking = indexOf(all).rank(query, { accept });
    const paged = [];
    for (let page = ranking.top(limit); page.length > 0; page = ranking.top(limit, page.at(-1).id)) paged.push(...page);
    expect(paged).toEqual(indexOf(all.filter(([id]) => accept(id))).search(query));
    expect(ranking.total).toBe(paged.length);
  });
  fc.assert(property, { seed: 1 });
});

test("after any edits it ranks as a fresh index does", () => {
  const edit = fc.tuple(fc.constantFrom("k1", "k2", "k3", "k4"), fc.option(fc.tuple(text, text), { freq: 3 }));
  const property = fc.property(fc.array(edit, { maxLength: 30, size: "max" }), text, (edits, query) => {
    const edited = new SearchIndex();
    const final = new Map();
    for (const [name, fields] of edits) {
      if (fields) {
        edited.set(name, { name, description: fields[0], body: fields[1] });
        final.set(name, [name, ...fields]);
      } else {
        edited.delete(name);
        final.delete(name);
      }
    }
    expect(edited.size).toBe(final.size);
    expect(edited.search(query, { prefix: true })).toEqual(indexOf(final.values()).search(query, { prefix: true }));
  });
  fc.assert(property, { seed: 1 });
});
