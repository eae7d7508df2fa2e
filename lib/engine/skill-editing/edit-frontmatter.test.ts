import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { decodeText } from "@/lib/engine/skill-format/decode-text";
import { parseManifest } from "@/lib/engine/skill-format/parse-manifest";
import { Refusal } from "@/lib/engine/skill-format/refusal";
import { encodeLike, readForm, setField } from "./edit-frontmatter";

const file = (fields: string) => `---\n${fields}\n---\n\nBody.\n`;
const encode = (text: string) => new TextEncoder().encode(text);

describe("setField", () => {
  it.each([
    ["plain", "description: Old  # why", "New", "description: New  # why"],
    ["single quotes", "description:   'Old'", "It's", "description:   'It''s'"],
    ["double quotes", 'description: "Old" #why', "New", 'description: "New" #why'],
    ["a folded block", "description: >- # why\n    Old\n    text", "New", "description: >- # why\n    New"],
    ["a literal block", "description: |\n  # Old", "A\nB\n", "description: |\n  A\n  B"],
    ["no value", "description: # why", "New", "description: New # why"],
    ["an unquoted colon", "description: Use when: x\nwraps # why", "New", "description: New # why"],
    ["a hash that was text", "description: Fix #12", "New", "description: New"],
    ["a cramped key", "description:Old", "New", "description: New"],
    ["another spelling", "Description: Old", "New", "Description: New"],
    ["a repeat", "description: A\ndescription: B", "New", "description: A\ndescription: New"],
    ["a trailing space", "description: Old", "New ", 'description: "New "'],
    ["an empty value", "description: Old", "", 'description: ""'],
    ["a word that YAML 1.1 takes for false", "description: Old", "no", 'description: "no"'],
    ["a fence in the value", "description: Old", "a --- b", 'description: "a --\\u002d b"'],
  ])("edits %s", (_, before, value, after) => {
    expect(setField(file(`${before}\n\n# kept\nx: 1`), ["description"], value)).toBe(file(`${after}\n\n# kept\nx: 1`));
  });

  it.each([
    ["name: a", "name: a\nmetadata:\n  k: v"],
    ["metadata:\n    j: w # why\nname: a", "metadata:\n    j: w # why\n    k: v\nname: a"],
    ['metadata: {"j": [1]}', 'metadata: {"j": [1], "k": "v"}'],
    ["{name: a}", '{name: a, "metadata": {"k": "v"}}'],
  ])("adds a metadata key to %j, and takes it away again", (before, after) => {
    expect(setField(file(before), ["metadata", "k"], "v")).toBe(file(after));
    expect(setField(file(after), ["metadata", "k"], undefined)).toBe(file(before));
  });

  it("keeps the comments of a removed field", () => {
    const text = file("name: a\nallowed-tools: # why\n  - Read # first\n  - Grep");
    expect(setField(text, ["allowed-tools"], undefined)).toBe(file("name: a\n# why\n# first"));
  });

  it("adds frontmatter with the file's line endings", () => {
    expect(setField("# Title\r\n", ["disable-model-invocation"], true)).toBe(
      "---\r\ndisable-model-invocation: true\r\n---\r\n# Title\r\n",
    );
  });

  it.each([
    ["---\nname: a\n", ["name"], "b", /never closed/],
    [file("name: &n a\nx: *n"), ["name"], "b", /source view/],
    [file("metadata: text"), ["metadata", "k"], "b", /not written as keys/],
    [file("name: a"), ["name"], "\0", /cannot be saved/],
    [file("name: a"), ["name"], "x".repeat(70_000), /over the limit/],
  ])("refuses what it cannot do safely (%#)", (text, path, value, message) => {
    expect(() => setField(text, path, value)).toThrow(message);
  });
});

it("reads a form whose name and description are empty", () => {
  const text = file('name:\ndescription: " "\nallowed_tools: [A, B]\nx: 1\nmetadata:\n  k: v\n  required-tools: a.b');
  expect(readForm(text)).toEqual({
    name: "",
    description: " ",
    license: "",
    compatibility: "",
    allowedTools: "A B",
    requiredTools: ["a.b"],
    knowledge: [],
    modelInvocable: true,
    otherKeys: ["x", "metadata.k"],
    body: "\nBody.\n",
  });
  expect(readForm("---\nname: a")).toEqual({ error: expect.stringContaining("never closed") });
});

it("keeps a byte-order mark through an edit", () => {
  const original = encode(`\ufeff${file("name: a")}`);
  expect(encodeLike(original, setField(decodeText(original), ["name"], "b"))).toEqual(
    encode(`\ufeff${file("name: b")}`),
  );
  expect(encodeLike(encode("a"), "b")).toEqual(encode("b"));
});

describe("properties", () => {
  const options = { seed: 3, numRuns: 300 };
  const pieces = [..."ab1 \n\t\r:#-'\"\\[]{}&*!|>%@`,é中😀\u0085\u00a0\u2028\ufeff", "---", ": ", " #", "no", "\n\n"];
  const values = fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((parts) => parts.join(""));
  const paths = fc.constantFrom(["name"], ["description"], ["license"], ["allowed-tools"], ["metadata", "k"]);
  const descriptions = [
    "D # c1",
    "'D' # c1",
    '"D" #c1',
    ">- # c1\n  D\n  E",
    "| # c1\n  D",
    "# c1\n  D",
    "Use: it # c1",
  ];
  const others = [
    "x-list:\n  - a # c2\n  - b",
    "# c3",
    "version: 1.10 # c4",
    "x-text: |\n  a\n\n  b",
    "metadata: # c5\n  j: 'w' # c6",
    "allowed-tools:\n- Read # c7\n- Grep",
  ];
  const skills = fc
    .tuple(
      fc.constantFrom(...descriptions),
      fc.shuffledSubarray(others),
      fc.nat(6),
      fc.constantFrom("\n", "\r\n", "\r"),
    )
    .map(([description, fields, at, lineBreak]) =>
      file(["name: a", ...fields.toSpliced(at, 0, `description: ${description}`)].join("\n")).replaceAll(
        "\n",
        lineBreak,
      ),
    );
  const read = (text: string) => {
    const parsed = parseManifest(encode(text), "a");
    if ("error" in parsed) throw new Error(parsed.error.message);
    return parsed.manifest;
  };

  it("reads back the value, and keeps other keys, comments, line endings and the body", () => {
    const property = fc.property(skills, paths, values, (text, path, value) => {
      const edited = setField(text, path, value);
      const [key = "", inner] = path;
      const { fields } = read(text);
      const expected = { ...fields, [key]: inner ? { ...(fields.metadata as object), [inner]: value } : value };
      if (key === "description" && !value.trim()) expect(readForm(edited)).toMatchObject({ description: value });
      else expect(read(edited)).toMatchObject({ fields: expected, body: "Body." });
      expect(edited.match(/# ?c\d/g)).toEqual(text.match(/# ?c\d/g));
      expect(new Set(edited.match(/\r\n?|\n/g))).toEqual(new Set(text.match(/\r\n?|\n/g)));
      expect(edited.split("---")).toHaveLength(3);
      if (!edited.includes("Use: it")) {
        const strict = parse(edited.split("---")[1]?.replace(/\r\n?/g, "\n") ?? "", { version: "1.1" });
        expect(inner ? strict[key][inner] : strict[key]).toBe(value);
      }
    });
    fc.assert(property, options);
  });

  it("throws nothing but its own sentence", () => {
    const noise = fc.array(fc.constantFrom(...pieces, "\nname: ", "\nmetadata:", "\n  k: ", "\ndescription: ", "? "), {
      size: "medium",
      maxLength: 20,
    });
    const property = fc.property(noise, paths, fc.option(values, { nil: undefined }), (parts, path, value) => {
      const text = file(parts.join(""));
      readForm(text);
      try {
        expect(readForm(setField(text, path, value))).not.toHaveProperty("error");
      } catch (error) {
        expect(error).toBeInstanceOf(Refusal);
      }
    });
    fc.assert(property, options);
  });
});
