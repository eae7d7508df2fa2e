import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseManifest } from "./parse-manifest";

const parseText = (text, folder = "refunds") => parseManifest(Buffer.from(text), folder);
const parse = (fields, folder = "refunds") => parseText(`---\n${fields}\n---\n\nBody.\n`, folder);
const withFields = (fields) => parse(`name: refunds\ndescription: Refunds.\n${fields}`);
const linesOf = ({ warnings }) => warnings.map((warning) => warning.line);

test("reads a proper file without warnings, and keeps scalars as text", () => {
  const metadata = { version: "1.10", locale: "no", "required-tools": "crm.refund" };
  expect(withFields("metadata:\n  version: 1.10\n  locale: no\n  required-tools: crm.refund")).toEqual({
    manifest: {
      name: "refunds",
      title: null,
      description: "Refunds.",
      body: "Body.",
      fields: { name: "refunds", description: "Refunds.", metadata },
      allowedTools: [],
      requiredTools: ["crm.refund"],
      knowledge: [],
      modelInvocable: true,
    },
    warnings: [],
  });
});

const FILE = "---\nname: refunds\ndescription: >\n  Café\n  orders.\n---\nOne\n---\nTwo\n";
test.each([
  ["CRLF", FILE.replaceAll("\n", "\r\n")],
  ["CR", FILE.replaceAll("\n", "\r")],
  ["UTF-16", Buffer.from(`\ufeff${FILE}`, "utf16le")],
  ["blank lines and comments first", `\n<!-- Licence\ntext -->\n# Note\n${FILE}`],
  ["spaces after a fence", FILE.replace("---", "---  ")],
])("reads a file with %s", (_, text) => {
  expect(parseText(text).manifest).toMatchObject({ description: "Café orders.", body: "One\n---\nTwo" });
});

describe("a description", () => {
  test.each([
    ["Use when: asked", "Use when: asked"],
    ["Sorts.\n  Use when: asked", "Sorts. Use when: asked"],
    ["\n  Use when: asked", "Use when: asked"],
    ["Wraps onto\nthe next line", "Wraps onto the next line"],
    ["Posts to #ops daily # a comment", "Posts to #ops daily"],
    ['"Say "hello" first"', 'Say "hello" first'],
    ['"Hi" or "hello"', '"Hi" or "hello"'],
    ["'Checks a supplier's bill'", "Checks a supplier's bill"],
    ['"Reads C:\\Users"', "Reads C:\\Users"],
    ["[Beta] Sorts", "[Beta] Sorts"],
    ["[Draft]", "[Draft]"],
    ["**Bold** start", "**Bold** start"],
    ["`code` first", "`code` first"],
    ["!important rule", "!important rule"],
    ["> Same line", "Same line"],
  ])("written as %j is repaired, with a warning on its line", (written, description) => {
    const parsed = parse(`name: refunds\ndescription: ${written}\nlicense: MIT`);
    expect(parsed.manifest).toMatchObject({ description, fields: { license: "MIT" } });
    expect(linesOf(parsed)).toEqual([3]);
  });

  test.each([
    ["'It''s #1: fine' # note", "It's #1: fine"],
    ["Reads C# at https://example.com/#top # note: old", "Reads C# at https://example.com/#top"],
    ["|\n  One: #1\n  ---\n  Two", "One: #1\n---\nTwo"],
    ['"No\\0NUL"', "NoNUL"],
  ])("written as %j is valid YAML, even beside a broken field", (written, description) => {
    const parsed = parse(`name: refunds\ndescription: ${written}`);
    expect(parsed).toMatchObject({ manifest: { description }, warnings: [] });
    expect(parse(`description: ${written}\nnote: a: b`).manifest.description).toBe(description);
  });

  test("past the specification's length is kept whole, counted in characters", () => {
    expect(parse(`name: refunds\ndescription: ${"📝".repeat(1024)}`).warnings).toEqual([]);
    const long = parse(`name: refunds\ndescription: ${"x".repeat(1025)}`);
    expect(long.manifest.description).toHaveLength(1025);
    expect(linesOf(long)).toEqual([3]);
  });
});

test.each([
  ["name: Café Refunds (v2)", "cafe-refunds-v2", "Café Refunds (v2)"],
  ["name: 007", "007", null],
  ["name: 退款", "refunds", "退款"],
  ["Name: refunds", "refunds", null],
  ["name:refunds", "refunds", null],
  ["license: MIT", "refunds", null],
  [`name: ${"a".repeat(63)}-b`, "a".repeat(63), `${"a".repeat(63)}-b`],
])("%s gives a usable name and a warning", (line, name, title) => {
  const parsed = parse(`${line}\ndescription: Refunds.`);
  expect(parsed.manifest).toMatchObject({ name, title });
  expect(parsed.warnings).toHaveLength(1);
});

test.each([
  ["argument-hint: [id] [optional: date]", { "argument-hint": "[id] [optional: date]" }],
  ["argument-hint: [id]", { "argument-hint": "[id]" }],
  ["metadata:\n\tteam: stores\n\tnote: a: b", { metadata: { team: "stores", note: "a: b" } }],
  ['metadata: {\n  "needs": [dot]\n}', { metadata: { needs: ["dot"] } }],
  ["globs:\n  - *.ts\n  - src", { globs: ["*.ts", "src"] }],
  ["a: &x one\nb: *x\nc: d: e", { b: "one" }],
  ["license: A\nlicense: B", { license: "B" }],
])("reads %j with a warning", (written, fields) => {
  const parsed = withFields(written);
  expect(parsed.manifest.fields).toMatchObject(fields);
  expect(parsed.warnings).not.toEqual([]);
});

test("__proto__ is a key like any other", () => {
  const { fields } = withFields("__proto__:\n  polluted: yes").manifest;
  expect(Object.keys(fields)).toContain("__proto__");
  expect(fields.polluted).toBeUndefined();
});

test.each([
  "allowed-tools: Read Bash(git add: a, b)",
  "allowed-tools: Read, Bash(git add: a, b)",
  'allowed-tools: [Read, "Bash(git add: a, b)"]',
  "allowed_tools:\n- Read\n- Bash(git add: a, b)",
  "allowedTools: |\n  Read\n  Bash(git add: a, b)",
])("reads the tools of %j", (written) => {
  expect(withFields(written).manifest.allowedTools).toEqual(["Read", "Bash(git add: a, b)"]);
});

test.each(['"crm.find chat.v2.post bare"', "crm.find, chat.v2.post, crm.find, bare", "[crm.find, bare, chat.v2.post]"])(
  "required tools written as %s leave out the malformed one",
  (written) => {
    const { manifest, warnings } = withFields(`metadata:\n  required-tools: ${written}`);
    expect(manifest.requiredTools).toEqual(["crm.find", "chat.v2.post"]);
    expect(warnings.at(0).message).toContain('"bare"');
  },
);

test("knowledge is read from under metadata, and a bad name or place is warned of", () => {
  const { manifest, warnings } = withFields(
    'knowledge: misplaced\nmetadata:\n  knowledge: "handbook a/b faq handbook"',
  );
  expect(manifest.knowledge).toEqual(["handbook", "faq"]);
  expect(warnings.map(({ message }) => message)).toEqual([
    "knowledge has no effect here. Move it under metadata.",
    expect.stringContaining('The knowledge source "a/b" was left out.'),
  ]);
});

test.each([
  ["true", false],
  ["True # by hand only", false],
  ["false", true],
])("disable-model-invocation: %s", (value, invocable) => {
  expect(withFields(`disable-model-invocation: ${value}`).manifest.modelInvocable).toBe(invocable);
});

const aliasBomb = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]`).join("\n");
test.each([
  ["empty", parseText(" \n")],
  ["no frontmatter", parseText("# Title\n\nText")],
  ["never closed", parseText("---\nname: a\ndescription: b\n")],
  ["cannot be read", parseText("---\nname: a\ndescription: b\n\nThe body.\n\n---\nMore.")],
  ["no description", parse("name: refunds\ndescription:")],
  ["no usable name", parse("description: Refunds.", null)],
  ["1 MB", parseText("x".repeat(2 ** 20 + 1))],
  ["64,000 characters", withFields(`note: ${"[".repeat(64_000)}`)],
  ["aliases expand", withFields(`a0:\n  &a0 [x]\n${aliasBomb.replaceAll(": &", ":\n  &")}`)],
])("refuses with a cause: %s", (cause, parsed) => {
  expect(parsed.error.message).toContain(cause);
});

test("aliases never blow up or loop", () => {
  for (const fields of [`a0: &a0 [x]\n${aliasBomb}`, "a: &a [*a]"]) {
    expect(JSON.stringify(withFields(fields)).length).toBeLessThan(100_000);
  }
});

test("no input makes it throw, and whatever it accepts can be stored", () => {
  const pieces = [
    ...":#\"'[]{}&*!|>-?,%\\\t\0\n\n\n  a",
    "name: ",
    "description: ",
    "metadata:",
    "---",
    "\\0",
    "!!set ",
  ];
  const soup = fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: "max" }).map((parts) => parts.join(""));
  const files = fc.oneof(
    fc.uint8Array(),
    soup.map((text) => Buffer.from(`---\n${text}\n---\n`)),
    soup.map((text) => Buffer.from(`---\ndescription: a${text}\n---\n${text}`)),
  );
  const property = fc.property(files, (bytes) => {
    const { manifest, error } = parseManifest(bytes, "folder");
    if (error) return error.message !== "";
    return /^[a-z0-9]+(-[a-z0-9]+)*$/.test(manifest.name) && !`${manifest.title}${manifest.description}`.includes("\0");
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
