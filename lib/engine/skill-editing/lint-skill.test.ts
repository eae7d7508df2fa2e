import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readForm } from "./edit-frontmatter";
import { lintSkill } from "./lint-skill";
import { otherDeclarations } from "./other-declarations";
import { TEMPLATES } from "./templates";

const GOOD = "name: a\ndescription: Use when asked.";
const file = (fields = GOOD, body = "Body.") => `---\n${fields}\n---\n${body}\n`;
const lint = (text: string, others: Record<string, string> = {}) =>
  lintSkill({
    files: Object.entries({ "SKILL.md": text, ...others }).map(([path, text]) => ({ path, text, size: text.length })),
  });
const places = (...input: Parameters<typeof lint>) => lint(...input).map(({ code, line }) => `${code}@${line}`);

it("has errors only for what stops publishing", () => {
  expect(lint(file())).toEqual([]);
  expect(lintSkill({ files: [] })).toMatchObject([{ severity: "error", code: "no-manifest" }]);
  expect(lint(file("name: a\ndescription:"))).toMatchObject([{ severity: "error", line: 3 }]);
  const nameless = [{ path: "SKILL.md", size: 1, text: file("description: Use when asked.") }];
  expect(lintSkill({ files: nameless, name: "a" })).toMatchObject([{ severity: "warning" }]);
});

it.each([
  ["title-as-name", file(GOOD.replace("a\n", "My Skill # c\n")), file(GOOD.replace("a\n", "my-skill # c\n"))],
  ["late-frontmatter", `\n\n${file()}`, file()],
  ["late-frontmatter", `<!-- c -->\n${file()}`, file(GOOD, "<!-- c -->\nBody.")],
  [
    "lenient-yaml",
    file("name: a\ndescription: Use when: x\n  y # c"),
    file('name: a\ndescription: "Use when: x y" # c'),
  ],
  ["unknown-key", file(`version: 1.10\n${GOOD}`), file(`${GOOD}\nmetadata:\n  version: "1.10"`)],
  ["key-spelling", file(`${GOOD}\nallowed_tools: A`), file(`${GOOD}\nallowed-tools: A`)],
  ["tool-list", file(`${GOOD}\nallowed-tools: [A, B]`), file(`${GOOD}\nallowed-tools: A B`)],
  ["misplaced-tools", file(`${GOOD}\nrequired-tools: [a.b]`), file(`${GOOD}\nmetadata:\n  required-tools: a.b`)],
  ["misplaced-knowledge", file(`${GOOD}\nknowledge: [a, b]`), file(`${GOOD}\nmetadata:\n  knowledge: a b`)],
  ["yaml-feature", file(`${GOOD}\nmetadata: {k: v}`), file(`${GOOD}\nmetadata:\n  k: v`)],
  ["fence", `---\n${GOOD}\n...\nBody.\n`, file()],
  [
    "other-declaration",
    file(`${GOOD}\nmetadata:\n  include_tools: mcp__crm__find`),
    file(`${GOOD}\nmetadata:\n  include_tools: mcp__crm__find\n  required-tools: crm.find`),
  ],
])("fixes %s", (code, text, fixed) => {
  const findings = lint(text);
  expect(findings).toMatchObject([{ code, severity: "warning" }]);
  expect(findings[0]?.fix?.apply(text)).toBe(fixed);
  expect(lint(fixed)).toEqual([]);
});

it.each([
  "model: fast",
  "tags:\n  - a",
  "disable-model-invocation: true",
  "k: 1\nmetadata:\n  k: 2",
  "metadata:\n  include_tools: find",
])("offers no fix that would change the meaning of %j", (fields) =>
  expect(lint(file(`${GOOD}\n${fields}`)).map(({ fix }) => fix)).toEqual([undefined]),
);

it("asks a description to say when", () => {
  expect(places(file("name: a\ndescription: Refund policy."))).toEqual(["no-trigger@3"]);
  for (const description of [
    "当用户询问退款时使用。",
    "返金の場合に使う",
    "Use for refunds.",
    "Úsalo cuando pidan algo.",
  ]) {
    expect(places(file(`name: a\ndescription: ${description}`))).toEqual([]);
  }
});

it("points at an oversized body", () => {
  expect(places(file(GOOD, `\n${"Some words on a line of the long body here.\n".repeat(700)}`))).toEqual([
    "body-tokens@6",
    "body-lines@506",
  ]);
});

describe("links", () => {
  const others = { "references/My Guide.md": "", "scripts/run.py": "", "a/x.md": "", "b/x.md": "" };

  it.each([
    "[a](references/My%20Guide.md#top) [b](<references/My Guide.md>) [c](./scripts/) [d](#top)",
    "[a](https://example.com/x.md) [b](mailto:help@example.com) [c]({url}) `[d](gone.md)`",
    "`python scripts/run.py --help` `src/app.ts` `scripts/*.py` `scripts/<name>.py`",
    "````\n```\n[a](gone.md) `scripts/gone.py`\n```\n````",
  ])("accepts %j", (body) => expect(lint(file(GOOD, body), others)).toEqual([]));

  it.each([
    ["[a](references/my%20guide.md#top)", "[a](references/My%20Guide.md#top)"],
    ["[a]: run.py", "[a]: scripts/run.py"],
    ["`python scripts/Run.py -v`", "`python scripts/run.py -v`"],
    ["[a](x.md)", undefined],
  ])("finds %j broken", (body, fixed) => {
    const findings = lint(file(GOOD, body), others);
    expect(findings).toMatchObject([{ code: "broken-link", line: 5 }]);
    expect(findings[0]?.fix?.apply(file(GOOD, body))).toBe(fixed && file(GOOD, fixed));
  });

  it("resolves from the file's own folder, and finds links that leave the skill", () => {
    const text = "[a](../SKILL.md) [b](../../other/SKILL.md)\n[c](/etc/notes.md)";
    expect(lint(file(), { "a/x.md": text })).toMatchObject([
      { path: "a/x.md", code: "link-outside", line: 1, column: 22, endColumn: 42 },
      { code: "link-outside", line: 2 },
    ]);
  });

  it("says when it stops listing", () => {
    expect(lint(file(GOOD, "[a](gone.md)\n".repeat(200))).at(-1)?.code).toBe("more");
  });
});

describe("secrets", () => {
  const material = "q7Lm2Xv9Rt4Bz8Nc5Kd1".repeat(2);
  const keyLine = (word: string) => `-----${word} RSA PRIVATE KEY-----`;

  it.each([
    [`ghp_${material}`, "YOUR_GITHUB_TOKEN"],
    [`${keyLine("BEGIN")}\n${material}\n${keyLine("END")}`, "YOUR_PRIVATE_KEY"],
    [`${keyLine("BEGIN")}\\n${material}\\n${keyLine("END")}`, "YOUR_PRIVATE_KEY"],
  ])("replaces one without repeating it (%#)", (secret, placeholder) => {
    const text = `a\r\nkey="${secret}"\n`;
    const findings = lint(file(), { "run.sh": text });
    expect(findings).toMatchObject([{ path: "run.sh", code: "secret", line: 2, column: 6 }]);
    expect(JSON.stringify(findings)).not.toContain(material.slice(0, 8));
    expect(findings[0]?.fix?.apply(text)).toBe(`a\r\nkey="${placeholder}"\n`);
  });

  it("lets placeholders be", () => {
    expect(lint(file(GOOD, `ghp_${"x".repeat(36)} AKIAIOSFODNN7EXAMPLE ${keyLine("BEGIN")}\n...`))).toEqual([]);
  });
});

it.each(TEMPLATES)("finds only template text in the $id template", (template) => {
  for (const name of ["refunds", "123", "no", "true"]) {
    const files = template.files(name).map((made) => ({ ...made, size: made.text.length }));
    expect(new Set(lintSkill({ files }).map(({ code }) => code))).toEqual(new Set(["template-text"]));
    expect(readForm(files[0]?.text ?? "")).toMatchObject({ name });
  }
});

it("lists other products' declarations", () => {
  const metadata = {
    include_tools: "a b",
    hermes: { requires_tools: ["c"] },
    openclaw: { requires: { bins: ["jq"] } },
  };
  expect(otherDeclarations({ metadata }, "dependencies:\n  tools:\n    - {type: mcp, value: crm}")).toEqual([
    { source: "metadata.include_tools", names: ["a", "b"] },
    { source: "metadata.hermes.requires_tools", names: ["c"] },
    { source: "metadata.openclaw.requires.bins", names: ["jq"] },
    { source: "agents/openai.yaml", names: ["crm"] },
  ]);
  expect(otherDeclarations({ metadata: "text" }, "[")).toEqual([]);
});

it("never throws, and offers only fixes that leave a readable change", () => {
  const pieces = [
    ..." \n\t\r:#-'\"[]{}()&*!|>%`,a\0\ud800",
    "---",
    "\nx: ",
    "\nmetadata: ",
    "\n  k: ",
    "\nrequired-tools: ",
    "](",
    "../",
    "&a ",
    "*a",
    "? ",
  ];
  const noise = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((parts) => parts.join(""));
  const property = fc.property(noise, noise, (fields, body) => {
    const text = file(GOOD + fields, body);
    for (const { fix } of lint(text, { "agents/openai.yaml": fields, "a/b.md": body })) {
      if (!fix) continue;
      expect(fix.apply(text)).not.toBe(text);
      expect(readForm(fix.apply(text))).not.toHaveProperty("error");
    }
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});
