export interface JunitCase {
  /** JUnit's `classname`. */
  group: string;
  name: string;
  problem?: { kind: "failure" | "error" | "skipped"; message: string };
  output?: string;
  seconds?: number;
}

/** All but XML 1.0's `Char`. Not even a character reference may stand for these. */
const FORBIDDEN = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/** Line breaks and tabs too, which a parser would turn into spaces in an attribute. */
const escaped = (text: string) =>
  text.replace(FORBIDDEN, "\ufffd").replace(/[&<>"\t\n\r]/g, (character) => `&#${character.charCodeAt(0)};`);

function element(name: string, attributes: Record<string, string | number | undefined>, content = ""): string {
  const pairs = Object.entries(attributes).map(([key, value]) =>
    value === undefined ? "" : ` ${key}="${escaped(String(value))}"`,
  );
  return `<${name}${pairs.join("")}>${content}</${name}>`;
}

const lines = (elements: string[]) => `\n${elements.join("\n")}\n`;

export function junitReport(name: string, properties: Record<string, string | number>, cases: JunitCase[]): string {
  const count = (kind: string) => cases.filter(({ problem }) => problem?.kind === kind).length;
  const totals = { name, tests: cases.length, failures: count("failure"), errors: count("error") };
  const described = Object.entries(properties).map(([name, value]) => element("property", { name, value }));
  const tested = cases.map(({ group, name, problem, output, seconds }) => {
    const verdict = problem ? element(problem.kind, { message: problem.message }, escaped(problem.message)) : "";
    const printed = output ? element("system-out", {}, escaped(output)) : "";
    return element("testcase", { classname: group, name, time: seconds }, verdict + printed);
  });
  const content = lines([element("properties", {}, lines(described)), ...tested]);
  const suite = element("testsuite", { ...totals, skipped: count("skipped") }, content);
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element("testsuites", totals, lines([suite]))}\n`;
}
