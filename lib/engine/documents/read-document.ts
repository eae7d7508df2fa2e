import { decodeText, isText } from "../skill-format/decode-text";
import { encodingOf } from "../skill-format/encoding-of";
import { overCount } from "../skill-format/limits";
import { Refusal } from "../skill-format/refusal";
import { formatOf } from "./document-format";
import { DOCUMENT_LIMITS, type DocumentLimits } from "./document-limits";
import { htmlPassages, markdownPassages } from "./heading-passages";
import { blankPageWarnings, pagePassages } from "./page-passages";
import { parseApart } from "./reader-process";
import type { PlacedText } from "./split-text";
import { tablePassages } from "./table-passages";
import { textPassages } from "./text-passages";

/** A file's text in passages, and what could not be read of it. Throws a `Refusal` for a file that gives none. */
export async function readDocument(name: string, bytes: Uint8Array, limits = DOCUMENT_LIMITS) {
  const format = formatOf(name);
  if (bytes.length === 0) throw new Refusal("This file is empty.");
  if (format === "pdf") {
    const pages = await parseApart("pdf", bytes, limits);
    return { warnings: blankPageWarnings(pages), passages: collect(pagePassages(pages), limits) };
  }
  const text = textOf(bytes);
  if (format !== "html" && text.length > limits.characters) {
    throw new Refusal(overCount("This file", limits.characters, "characters"));
  }
  const passagesOf = {
    markdown: markdownPassages,
    text: textPassages,
    html: async () => htmlPassages(await parseApart("html", text, limits)),
    table: async () => tablePassages(await parseApart("table", text, limits)),
  };
  return { warnings: [], passages: collect(await passagesOf[format](text), limits) };
}

function textOf(bytes: Uint8Array): string {
  if (!isText(bytes)) throw new Refusal("This file is not text, though its name says so. Save it as UTF-8 text.");
  const text = decodeText(bytes);
  if (encodingOf(bytes, text) !== "unknown") return text.replaceAll("\0", "");
  const line = text.slice(0, text.indexOf("\ufffd")).split("\n").length;
  throw new Refusal(`Line ${line} is not UTF-8, so some letters would be lost. Save the file as UTF-8.`);
}

function collect(found: Iterable<PlacedText>, limits: DocumentLimits): PlacedText[] {
  const passages: PlacedText[] = [];
  for (const passage of found) {
    if (passages.push(passage) > limits.passages)
      throw new Refusal(overCount("This file", limits.passages, "passages"));
  }
  if (passages.length === 0) throw new Refusal("This file has no text.");
  return passages;
}
