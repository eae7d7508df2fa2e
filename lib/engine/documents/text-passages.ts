import { linesOf, type PlacedText, span, splitText } from "./split-text";

const countBreaks = (text: string) => text.split("\n").length - 1;

export function* textPassages(written: string): Generator<PlacedText> {
  const whole = linesOf(written).join("\n");
  let [line, offset] = [1, 0];
  for (const { text, start } of splitText(whole)) {
    line += countBreaks(whole.slice(offset, start));
    offset = start;
    yield { place: span("Line", line, line + countBreaks(text)), text };
  }
}
