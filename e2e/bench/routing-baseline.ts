const K1 = 1.2;
const B = 0.75;
const CJK = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}`;
const WORD = new RegExp(`([${CJK}]+)|[a-z0-9]+`, "gu");

function words(text: string): string[] {
  return [...text.toLowerCase().matchAll(WORD)].flatMap(([word, cjk]) =>
    cjk?.length > 1 ? Array.from({ length: cjk.length - 1 }, (_, at) => cjk.slice(at, at + 2)) : word,
  );
}

/** Textbook BM25 with no fields and no stemming, apart from the product's code. It ranks places in `skills`. */
export function plainBm25(skills: { name: string; description: string; body: string }[]): (query: string) => number[] {
  const counts = new Map<string, Map<number, number>>();
  const lengths = skills.map(({ name, description, body }, at) => {
    const found = words([name.replace(/([a-z])([A-Z])/g, "$1 $2"), description, body].join(" "));
    for (const word of found) {
      const holders = counts.get(word) ?? new Map();
      counts.set(word, holders.set(at, (holders.get(at) ?? 0) + 1));
    }
    return found.length;
  });
  const usualLength = lengths.reduce((sum, length) => sum + length) / skills.length;
  return (query) => {
    const scores = new Map<number, number>();
    for (const word of new Set(words(query))) {
      const holders = counts.get(word) ?? new Map();
      const rarity = Math.log(1 + (skills.length - holders.size + 0.5) / (holders.size + 0.5));
      for (const [at, count] of holders) {
        const strength = (count * (K1 + 1)) / (count + K1 * (1 - B + (B * lengths[at]) / usualLength));
        scores.set(at, (scores.get(at) ?? 0) + rarity * strength);
      }
    }
    return [...scores].sort((a, b) => b[1] - a[1]).map(([at]) => at);
  };
}
