const WORD = /(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s'"\\])+/gs;
const QUOTED = /'([^']*)'|"((?:\\.|[^"\\])*)"|\\(.)/gs;

/** Into words as a shell would, with nothing expanded. Undefined when a quote is left open. */
export function splitCommandLine(written: string): string[] | undefined {
  const line = written.replace(/\\\r?\n/g, "");
  if (line.replace(WORD, "").trim()) return undefined;
  return (line.match(WORD) ?? []).map((word) =>
    word.replace(QUOTED, (_, single, double, escaped) => single ?? double?.replace(/\\(["\\$`])/g, "$1") ?? escaped),
  );
}

/** A line copied from a skill's instructions begins with the interpreter and the script, which are no arguments. */
export function argumentsIn(words: string[], script: string): string[] {
  const name = script.split("/").at(-1);
  return words.slice(words.slice(0, 3).findIndex((word) => word.split("/").at(-1) === name) + 1);
}
