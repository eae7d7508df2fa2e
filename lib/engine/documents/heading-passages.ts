import { linesOf, type PlacedText, passagesAt } from "./split-text";

interface Section {
  level: number;
  title: string;
  lines: string[];
}

/** Every passage repeats its headings, so a paragraph that was marked as one is kept as text too. */
const TITLE_CHARACTERS = 120;

export const markdownPassages = (text: string) => sectionPassages(markdownSections(linesOf(text)));

/** Takes what the reader makes of HTML, where a NUL and a level begin each heading. */
export function htmlPassages(text: string) {
  const [opening = "", ...parts] = text.split("\0");
  const sections = parts.map((part) => {
    const [first = "", ...lines] = linesOf(part);
    return { level: Number(first[0]), title: first.slice(1).trim(), lines };
  });
  return sectionPassages([{ level: 0, title: "", lines: linesOf(opening) }, ...sections]);
}

function* markdownSections(lines: string[]): Generator<Section> {
  let section: Section = { level: 0, title: "", lines: [] };
  const frontmatterEnd = lines[0] === "---" ? lines.indexOf("---", 1) : -1;
  let fence: string | undefined;
  for (const [index, line] of lines.entries()) {
    const mark = /^\s*(`{3,}(?=[^`]*$)|~{3,})/.exec(line)?.[1];
    const heading = fence || index <= frontmatterEnd ? undefined : takeHeading(line, section.lines);
    if (!fence) fence = mark;
    else if (mark?.startsWith(fence) && line.trim() === mark) fence = undefined;
    if (heading) {
      yield section;
      section = { ...heading, lines: [] };
    } else section.lines.push(line);
  }
  yield section;
}

/** An underlined heading is taken out of the lines before. */
function takeHeading(line: string, before: string[]) {
  const [, hashes, title] = /^ {0,3}(#{1,6})[ \t](.*)/.exec(line) ?? [];
  if (hashes && title) return { level: hashes.length, title: title.replace(/\s#+$/, "").trim() };
  const underlined = /^ {0,3}(=+|-+)$/.test(line) && !before.at(-2) && /^[^-*+>|`~\s]/.test(before.at(-1) ?? "");
  return underlined ? { level: line.endsWith("=") ? 1 : 2, title: before.pop() ?? "" } : undefined;
}

function* sectionPassages(sections: Iterable<Section>): Generator<PlacedText> {
  let path: Section[] = [];
  let unsaid: PlacedText | undefined;
  for (const section of sections) {
    const { level, title, lines } = section;
    // A heading with nothing under it would otherwise be in no passage.
    if (unsaid && level <= (path.at(-1)?.level ?? 0)) yield unsaid;
    path = [...path.filter((above) => above.level < level), section];
    const place = path.flatMap((above) => above.title.slice(0, TITLE_CHARACTERS) || []).join(" › ");
    unsaid = title ? { place, text: title } : undefined;
    for (const passage of passagesAt(place, title.length > TITLE_CHARACTERS ? [title, ...lines] : lines)) {
      unsaid = undefined;
      yield passage;
    }
  }
  if (unsaid) yield unsaid;
}
