const RESULT_LIMIT = 32 * 1024;
const SMALLEST_LIMIT = 1024;
/** About a fifth of the window, at three bytes a token. */
const BYTES_PER_WINDOW_TOKEN = 0.6;

/** Splits a text of over 32 KB, or less for a small model, between characters. The pages join to the whole text. */
export function splitPages(text: string, contextWindow: number): string[] {
  const limit = Math.max(SMALLEST_LIMIT, Math.min(RESULT_LIMIT, contextWindow * BYTES_PER_WINDOW_TOKEN));
  if (Buffer.byteLength(text) <= limit) return [text];
  // Leaves room under the limit for the line that says how to read on.
  const pageBytes = Math.floor((limit * 31) / 32);
  const encoder = new TextEncoder();
  const page = new Uint8Array(pageBytes);
  const pages: string[] = [];
  for (let start = 0; start < text.length; ) {
    const { read } = encoder.encodeInto(text.slice(start, start + pageBytes + 1), page);
    pages.push(text.slice(start, start + read));
    start += read;
  }
  return pages;
}

/** `input` is what the tool needs, besides the page number, to give the next page. */
export function pageFooter(page: number, count: number, tool: string, input: object): string {
  if (count === 1) return "";
  if (page === count) return `\n\n[Page ${page} of ${count}, the last.]`;
  return `\n\n[Page ${page} of ${count}. To read on, call ${tool} with ${JSON.stringify({ ...input, page: page + 1 })}.]`;
}
