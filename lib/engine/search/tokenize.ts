import { stemmer } from "stemmer";

const CJK = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}ー`;
const HAS_CJK = new RegExp(`[${CJK}]`, "u");
const WORD = new RegExp(String.raw`[${CJK}]+|c\+\+|[cf]#|[^\s\p{P}\p{S}\p{C}${CJK}]+`, "gu");
/** Finds the same words in plain text, several times as fast. */
const ASCII_WORD = /c\+\+|[cf]#|[a-z\d]+/g;
const BEYOND_ASCII = /[\u0080-\uffff]/;
/** Longer runs are hashes and encoded data, which nobody searches for. */
const LONGEST_WORD = 64;
const CACHED_STEMS = 100_000;

const STOP_WORDS = new Set(
  `a about am an and any are as at be been but by can could d did do does for from had has have he her his how i if in
  into is it its just ll m me my of on or our please re s she should so some t than that the their them then there
  these they this those to us ve was we were what when where which who why will with would you your`.split(/\s+/),
);

const stems = new Map<string, string>();

/** Lower-case words without accents. Scripts written without spaces give overlapping pairs of characters. */
export function splitWords(text: string): string[] {
  const words: string[] = [];
  for (const line of BEYOND_ASCII.test(text) ? text.split("\n") : [text]) {
    const plain = !BEYOND_ASCII.test(line);
    for (const word of (plain ? line.toLowerCase().match(ASCII_WORD) : fold(line).match(WORD)) ?? []) {
      if (!plain && HAS_CJK.test(word)) {
        const characters = [...word];
        if (characters.length === 1) words.push(word);
        for (let i = 1; i < characters.length; i++) words.push(`${characters[i - 1]}${characters[i]}`);
      } else if (word.length <= LONGEST_WORD) {
        words.push(word);
      }
    }
  }
  return words;
}

function fold(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .toLowerCase();
}

/** Drops words such as "the", unless the text has no others. */
export function contentWords(words: string[]): string[] {
  const content = words.filter((word) => !STOP_WORDS.has(word));
  return content.length > 0 ? content : words;
}

export function stem(word: string): string {
  let term = stems.get(word);
  if (term === undefined) {
    if (stems.size >= CACHED_STEMS) stems.clear();
    const copy = detach(word);
    term = stemmer(copy);
    stems.set(copy, term);
  }
  return term;
}

/** A copy that is safe to keep: V8 holds a whole text in memory for as long as a slice of it lives. */
export function detach(text: string): string {
  return Buffer.from(text).toString();
}

/** The stemmed content words of a text, in order. */
export function tokenize(text: string): string[] {
  return contentWords(splitWords(text)).map(stem);
}
