/** Words as a shell would show them, so that `splitCommandLine` gives them back. */
export function joinWords(words: string[]): string {
  return words
    .map((word) => (/^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`))
    .join(" ");
}
