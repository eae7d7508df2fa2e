import { Refusal } from "../skill-format/refusal";
import { linesOf, type PlacedText, passagesAt } from "./split-text";

export function* pagePassages(pages: string[]): Generator<PlacedText> {
  for (const [index, page] of pages.entries()) yield* passagesAt(`Page ${index + 1}`, linesOf(page));
}

export function blankPageWarnings(pages: string[]): string[] {
  const isBlank = pages.map((page) => page.trim() === "");
  if (!isBlank.includes(false)) {
    throw new Refusal(
      "This PDF has no text that can be read. If it is a scan, run text recognition (OCR) on it first.",
    );
  }
  const runs = isBlank.flatMap((blank, index) => {
    if (!blank || isBlank[index - 1]) return [];
    const last = [...isBlank, false].indexOf(false, index);
    return last === index + 1 ? `${last}` : `${index + 1}–${last}`;
  });
  if (runs.length === 0) return [];
  const noun = isBlank.filter(Boolean).length === 1 ? "page" : "pages";
  return [`No text could be read on ${noun} ${runs.join(", ")}. A scan needs text recognition (OCR) first.`];
}
