/** Words as a shell would show them, so that `splitWords` gives them back. */
export function joinWords(words: string[]): string {
  return words
    .map((word) => (/^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`))
    .join(" ");
}

/** Splits at white space outside quotes. Nothing else is special: no shell ever reads the words. */
export function splitWords(line: string): string[] {
  const words: string[] = [];
  let word: string | undefined;
  for (const [piece, quote, quoted] of line.matchAll(/(["'])(.*?)\1|\s+|[^\s"']+|./gs)) {
    if (piece === '"' || piece === "'")
      throw new Error(`A ${piece} is never closed. To pass one, put it in the other kind of quotes.`);
    if (piece.trim()) word = (word ?? "") + (quote ? quoted : piece);
    else if (word !== undefined) {
      words.push(word);
      word = undefined;
    }
  }
  return word === undefined ? words : [...words, word];
}
