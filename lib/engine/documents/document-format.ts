import { Refusal } from "../skill-format/refusal";

const FORMATS = {
  md: "markdown",
  markdown: "markdown",
  mdx: "markdown",
  txt: "text",
  text: "text",
  csv: "table",
  tsv: "table",
  html: "html",
  htm: "html",
  pdf: "pdf",
} as const;

export function formatOf(name: string) {
  const found = Object.entries(FORMATS).find(([extension]) => name.toLowerCase().endsWith(`.${extension}`));
  if (found) return found[1];
  throw new Refusal("This type of file cannot be read. Save it as .md, .txt, .csv, .html or .pdf.");
}
