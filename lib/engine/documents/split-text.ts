export interface PlacedText {
  /** A path of headings, a page, lines or rows. Empty for what comes before a document's first heading. */
  place: string;
  text: string;
}

export const PASSAGE_CHARACTERS = 1_200;

/** From the best place to cut to the worst. */
const BREAKS = ["\n\n", ". ", ".\n", "。", "\n", " "];

/** Evens out what differs between editors and systems. Lines keep their numbers. */
export function linesOf(text: string): string[] {
  return text
    .normalize("NFC")
    .replaceAll("\u00a0", " ")
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd());
}

/** Pieces of a passage's size, each with its offset in the text. */
export function* splitText(text: string): Generator<{ text: string; start: number }> {
  const content = /\S/g;
  for (let found = content.exec(text); found; found = content.exec(text)) {
    const piece = firstPiece(text.slice(found.index, found.index + PASSAGE_CHARACTERS + 1));
    yield { text: piece.trimEnd(), start: found.index };
    content.lastIndex = found.index + piece.length;
  }
}

function firstPiece(text: string): string {
  if (text.length <= PASSAGE_CHARACTERS) return text;
  const most = text.slice(0, PASSAGE_CHARACTERS);
  const mark = BREAKS.find((mark) => most.lastIndexOf(mark) > PASSAGE_CHARACTERS / 3);
  return mark ? most.slice(0, most.lastIndexOf(mark) + mark.length) : most.replace(/[\ud800-\udbff]$/, "");
}

export function* passagesAt(place: string, lines: string[]): Generator<PlacedText> {
  for (const { text } of splitText(lines.join("\n").replace(/\n{3,}/g, "\n\n"))) yield { place, text };
}

export const span = (noun: string, first: number, last: number) =>
  first === last ? `${noun} ${first}` : `${noun}s ${first}–${last}`;
