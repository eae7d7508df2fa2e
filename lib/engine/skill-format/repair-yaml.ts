import { readYaml } from "./read-yaml";
import { Refusal } from "./refusal";

/** Names the warnings that the editor places or fixes. */
export type WarningCode =
  | "lenient-yaml"
  | "late-frontmatter"
  | "title-as-name"
  | "misplaced-tools"
  | "misplaced-knowledge"
  | "tool-list"
  | "body-lines"
  | "key-spelling";
export type Warn = (line: number | undefined, message: string, code?: WarningCode) => void;

const FIELD = /^( *(?:- +)?)([\p{L}\d_$][^\s:]*|"[^"]*"):(?:[ \t]+|$)/u;
const LIST_ITEM = /^( *)- +/;
const CRAMPED_FIELD = /^([a-z][\w-]*)(?::(?![\s/]|$)|：)/i;
/** Fields that hold a sentence, where a hash or a bracket is meant as written. */
const PROSE = /^(?:description|compatibility|argument-hint|when[-_]to[-_]use)$/i;
const SPACED_COMMENT = /(?:^|\s)#(?:\s|$)/;

/**
 * Rewrites what people write by hand into the YAML that they meant, keeping every line's number.
 * Where the YAML is valid as it stands, only prose fields are looked at.
 */
export function repairYaml(written: string[], valid: boolean, warn: Warn): string[] {
  const lines = valid ? [...written] : repairSpacing(written, warn);
  const anchors = new Set(lines.join("\n").match(/(?<=\s&)\S+/g));
  const topIndent = lines.find((line) => FIELD.test(line))?.search(/\S/);

  for (let start = 0, end = 1; start < lines.length; start = end++) {
    const line = lines[start] ?? "";
    const [lead, indent = "", key = ""] = FIELD.exec(line) ?? LIST_ITEM.exec(line) ?? [];
    if (lead === undefined) continue;
    const first = line.slice(lead.length);
    const prose = indent.length === topIndent && PROSE.test(key);
    const opensBlock = /^(?:$|#|&\S+$)/.test(first);
    if (opensBlock && !prose) continue;

    const mayWrap = !valid && (prose || /^[[{"']/.test(first));
    // A blank line ends a wrapped value, or a missing closing fence would turn the body into the description.
    while (end < lines.length && continues(lines[end] ?? "", indent.length, mayWrap && lines[end - 1] !== "")) end++;
    if ((valid && !prose) || (first.startsWith("*") && anchors.has(first.slice(1)))) continue;

    const valueLines = [first, ...lines.slice(start + 1, end)];
    const problem = problemWith(valueLines, indent.length, prose, valid);
    if (!problem) continue;
    lines[start] = `${lead.trimEnd()} ${JSON.stringify(asWritten(valueLines))}`;
    lines.fill("", start + 1, end);
    warn(
      start + 1,
      `${key ? `The value of ${key}` : "A list item"} was read as written, but ${problem}. Put it in quotes.`,
      "lenient-yaml",
    );
  }
  return lines;
}

function repairSpacing(lines: string[], warn: Warn): string[] {
  return lines.map((line, index) => {
    if (/^ ?[\t\u00a0\u3000]\s*\S/.test(line)) {
      warn(index + 1, "This line is indented with a tab or a special space. YAML needs plain spaces.", "lenient-yaml");
      return line.replace(/^\s+/, (indent) => indent.replaceAll("\t", "    ").replace(/\s/g, " "));
    }
    const spaced = line.replace(/^([\w-]+):\u00a0/, "$1: ").replace(CRAMPED_FIELD, "$1: ");
    if (spaced !== line) warn(index + 1, "YAML needs a plain colon and a space after a field's name.", "lenient-yaml");
    return spaced;
  });
}

function continues(line: string, indent: number, mayWrap: boolean): boolean {
  const column = line.search(/\S/);
  return column === -1 || column > indent || (mayWrap && !FIELD.test(line) && !/^ *(?:#|- )/.test(line));
}

function problemWith(valueLines: string[], indent: number, prose: boolean, valid: boolean): string | null {
  const content = valueLines.map(withoutComment).join("\n").trim();
  if (prose && !/^["'|>]/.test(content)) {
    if (/(?:^|\s)#\S/.test(content)) return "strict YAML readers stop at its #";
    if (/^(?:[[{]|[!&]\S|- )|:(?:\s|$)/.test(content)) return "strict YAML readers do not take it as text";
  }
  // Most values are one plain line, which needs no trial run.
  if (valid || /^\w[^:\n]*$/.test(valueLines.join("\n"))) return null;
  const alone = readYaml(`${" ".repeat(indent)}key: ${valueLines.join("\n")}`);
  return alone instanceof Refusal ? "it is not valid YAML" : null;
}

export function withoutComment(line: string): string {
  const at = line.search(SPACED_COMMENT);
  return at === -1 ? line : line.slice(0, at);
}

function asWritten(valueLines: string[]): string {
  const fold = (parts: string[]) => parts.flatMap((part) => part.trim() || []).join(" ");
  const whole = fold(valueLines);
  if (/^[|>][+-]? /.test(whole)) return whole.slice(whole.indexOf(" ") + 1);
  const uncommented = fold(valueLines.map(withoutComment));
  return unquote(whole) ?? unquote(uncommented) ?? uncommented;
}

/** Takes the outer quotes off `"Say "hi" first"`, and leaves `"Hi" or "hello"` alone. */
function unquote(text: string): string | null {
  const quote = text[0];
  if ((quote !== '"' && quote !== "'") || text.length < 2 || !text.endsWith(quote)) return null;
  const inner = text.slice(1, -1);
  const [before = "", after = "", ...rest] = inner.split(quote);
  const closesEarly = rest.length % 2 === 1 && /[^\s\\]$/.test(before) && /^[\s,.;:]/.test(after);
  return closesEarly ? null : inner.replaceAll(quote === '"' ? '\\"' : "''", quote);
}
