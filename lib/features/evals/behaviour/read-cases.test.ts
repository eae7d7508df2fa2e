import { expect, test } from "vitest";
import { readCases } from "./read-cases";

function read(evals, others = {}) {
  const texts = { "evals/evals.json": typeof evals === "string" ? evals : JSON.stringify({ evals }), ...others };
  const files = Object.entries(texts).map(([path, text]) => ({ path, hash: path, size: text.length }));
  return readCases({ files, readFile: async (path) => Buffer.from(texts[path]) });
}

test("both dialects are read, with assertions as objects and files in each form", async () => {
  const files = ["evals/a.csv", "a.csv", { path: "src/b.js", content: "inline" }];
  const { cases, problems } = await read(
    [
      { id: 1, prompt: "A", expected_output: "Unused", assertions: ["One", { id: "x", text: "Two" }], files },
      { id: "b", prompt: "B", expectations: [{ type: "file_exists", description: "Three" }], notes: "Ignored" },
      { prompt: "C", expected_output: "Four", assertions: [], files: null },
    ],
    { "evals/a.csv": "stored" },
  );
  expect(problems).toEqual([]);
  expect(cases.map(({ id, assertions }) => [id, ...assertions])).toEqual([
    ["1", "One", "Two"],
    ["b", "Three"],
    ["3", "Four"],
  ]);
  expect([...(await cases[0].attachFiles())].join(" ")).toBe("evals/a.csv,stored a.csv,stored src/b.js,inline");
});

test.each([
  [{ prompt: " " }, "prompt: Must not be empty"],
  [{ assertions: [] }, "tests nothing"],
  [{ assertions: [{ type: "x" }] }, "assertions[0]: Must be a sentence"],
  [{ checks: { contain: "a" } }, '"contain"'],
  [{ checks: { matches: "(" } }, "checks.matches[0]: Invalid regular expression"],
  [{ checks: { files: "../a" } }, "not a file in the work folder"],
  [{ files: ["gone.csv"] }, 'no file "gone.csv"'],
  [{ files: ["./evals.json"] }, "holds the answers"],
  [{ id: 1 }, "same id"],
])("the case %j is a problem that names it", async (fault, words) => {
  const sound = { id: 1, prompt: "Hi", assertions: ["Greets"] };
  const { cases, problems } = await read([sound, { ...sound, id: "faulty", ...fault }]);
  expect(cases).toHaveLength(1);
  expect(problems).toEqual([expect.stringContaining(words)]);
  expect(problems[0]).toContain(`Case ${fault.id ?? "faulty"} in evals/evals.json`);
});

test.each(
  [
    ["{", "is not valid JSON"],
    ['{"evals": []}', "at least one case"],
    [JSON.stringify(Array(201).fill(0)), "the limit is 200"],
    [" ".repeat(3e6), "larger than 2 MB"],
  ].map(([text, words]) => ({ text, words })),
)("a whole file is refused: $words", async ({ text, words }) => {
  expect((await read(text)).problems).toEqual([expect.stringContaining(words)]);
});
