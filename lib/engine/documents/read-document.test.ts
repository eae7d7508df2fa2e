import fc from "fast-check";
import { PDFHexString } from "pdf-lib";
import { expect, test } from "vitest";
import { pdfOf } from "@/e2e/support/sample-pdf";
import { DOCUMENT_LIMITS } from "./document-limits";
import { readDocument } from "./read-document";
import { PASSAGE_CHARACTERS } from "./split-text";

const read = async (name, content, limits = {}) => {
  const { passages } = await readDocument(name, Buffer.from(content), { ...DOCUMENT_LIMITS, ...limits });
  return passages.map(({ place, text }) => [place, text]);
};

const HANDBOOK =
  "---\ntitle: Staff\n---\n# Handbook\n\n## Leave ##\n25 days.\n```sh\n# no heading\n```\n\nCafé\n----\nFree.\n## To do\n# Pay\nMonthly.\n";

test("Markdown is placed by its headings, however the file was saved", async () => {
  const expected = [
    ["", "---\ntitle: Staff\n---"],
    ["Handbook › Leave", "25 days.\n```sh\n# no heading\n```"],
    ["Handbook › Café", "Free."],
    ["Handbook › To do", "To do"],
    ["Pay", "Monthly."],
  ];
  const windows = `\ufeff${HANDBOOK.replaceAll("\n", " \r\n")}`;
  for (const saved of [HANDBOOK, windows, Buffer.from(windows, "utf16le"), HANDBOOK.normalize("NFD")]) {
    expect(await read("Staff.MD", saved)).toEqual(expected);
  }
});

test("text is cut into passages that lose nothing, and name their lines", async () => {
  const part = fc.constantFrom("word", " ", "\n", "\n\n", ". ", "😀".repeat(333), "x".repeat(701));
  await fc.assert(
    fc.asyncProperty(fc.array(part, { maxLength: 40, size: "max" }), async (parts) => {
      const whole = `\nStart ${parts.join("")}`;
      const passages = await read("notes.txt", whole);
      expect(passages.map(([, text]) => text.replace(/\s/g, "")).join("")).toBe(whole.replace(/\s/g, ""));
      for (const [place, text] of passages) {
        const [first, last = first] = place.match(/\d+/g).map(Number);
        const lines = whole.split("\n").slice(first - 1, last);
        expect(lines.map((line) => line.trimEnd()).join("\n")).toContain(text);
        expect(text.length <= PASSAGE_CHARACTERS && text.isWellFormed()).toBe(true);
      }
    }),
    { seed: 6, numRuns: 60 },
  );
});

test("a table's values stand beside their columns' names, whatever divides them", async () => {
  const text = "Item: Café, large | Price: 3,50\nItem: Tea | Note: Hot or cold";
  const [commas, semicolons, tabs] = await Promise.all([
    read("a.csv", 'Item,Price,Note\n"Café, large","3,50",\nTea,,"Hot\nor cold"\n'),
    read("a.csv", 'sep=;\r\nMenu, 2030;;\r\n;;\r\nItem;Price;Note\r\nCafé, large;3,50;\r\nTea;;"Hot\r\nor cold"'),
    read("a.tsv", "Item\tPrice\tNote\nCafé, large\t3,50\t\nTea\t\tHot or cold\n"),
  ]);
  expect(commas).toEqual([["Rows 2–3", text]]);
  expect(tabs).toEqual(commas);
  expect(semicolons).toEqual([
    ["Row 1", "Menu, 2030"],
    ["Rows 4–5", text],
  ]);
});

test.each([
  ["Oslo,90\nBergen,80", "Oslo | 90\nBergen | 80"],
  ["Ada,2019\nBo,2021", "Ada | 2019\nBo | 2021"],
  ["Ada,Sales\nBo,Sales", "Ada | Sales\nBo | Sales"],
  [
    "City,2023,2024\nOslo,90,1950\nBergen,80,85",
    "City: Oslo | 2023: 90 | 2024: 1950\nCity: Bergen | 2023: 80 | 2024: 85",
  ],
])("a first row is a header only if it does not look like data: %j", async (table, text) => {
  expect(await read("a.csv", table)).toEqual([[expect.stringMatching(/^Rows/), text]]);
});

test("HTML keeps raised, lowered and struck text apart from its neighbours", async () => {
  const [[, text]] = await read("a.html", "<p>10<sup>3</sup> H<sub>2</sub>O <del>$40</del>$30 <s>May</s> June");
  expect(text).toBe("10^(3) H_(2)O [struck out: $40]$30 [struck out: May] June");
});

test("HTML gives what a reader sees, under its headings", async () => {
  const page = `<head><title>Tab</title><style>p{}</style></head><nav>Home</nav><h1>Returns <a href="#r">&amp; refunds</a></h1>
    <p># 30 days.<script>track()</script><h2>Fees</h2><table><tr><th>Zone<th>Fee<tr><td><p>EU</p><td><div>4 €</div></table>`;
  expect(await read("returns.html", page)).toEqual([
    ["Returns & refunds", "# 30 days."],
    ["Returns & refunds › Fees", "Zone | Fee\nEU | 4 €"],
  ]);
});

test("a PDF is placed by page, and its pages with no text are named", async () => {
  expect(await readDocument("a.pdf", await pdfOf(["One\nTwo", "", "", "Four", ""]))).toEqual({
    passages: [
      { place: "Page 1", text: "One\nTwo" },
      { place: "Page 4", text: "Four" },
    ],
    warnings: [expect.stringContaining("on pages 2–3, 5.")],
  });
});

function encrypt({ context }) {
  const key = PDFHexString.of("ab".repeat(32));
  context.trailerInfo.Encrypt = context.obj({ Filter: "Standard", V: 1, R: 2, P: -4, O: key, U: key });
  context.trailerInfo.ID = context.obj([key, key]);
}

const twoPages = await pdfOf(["One", "Two"]);

test.each([
  ["a.docx", "Save it as .md", "PK"],
  ["a.md", "is empty", ""],
  ["a.html", "has no text", "<script>start()</script>"],
  ["a.txt", "is not text", "PK\0\0"],
  ["a.csv", "Line 2 is not UTF-8", Buffer.from("Item\nCafé", "latin1")],
  ["a.csv", "Quote Not Closed", 'Item,Price\n"Tea,3\nCoffee,4'],
  ["a.html", "nested too deeply", "<div>".repeat(20_000)],
  ["a.pdf", "If it is a scan", await pdfOf([""])],
  ["a.pdf", "is encrypted", await pdfOf(["One"], encrypt)],
  ["a.pdf", "is damaged", twoPages.subarray(0, 200)],
  ["a.pdf", "limit of 1 pages", twoPages, { pages: 1 }],
  ["a.pdf", "limit of 5 characters", twoPages, { characters: 5 }],
  ["a.pdf", "The time needed", twoPages, { seconds: 0 }],
  ["a.pdf", "The memory needed", twoPages, { memoryBytes: 2 ** 20 }],
  ["a.csv", "limit of 2 rows", "a\nb\nc", { rows: 2 }],
  ["a.md", "limit of 2 passages", HANDBOOK, { passages: 2 }],
])("%s is refused with “%s”", async (...[name, message, content, limits]) => {
  await expect(read(name, content, limits)).rejects.toThrow(message);
});
