export interface ResultBlock {
  tag: string;
  attributes: Map<string, string>;
  text: string;
  /** The result's first page ended inside it. */
  cut: boolean;
}

const ENTITIES: Record<string, string> = { quot: '"', gt: ">", lt: "<", amp: "&" };
const PAGE_FOOTER = /\n\n\[Page 1 of \d+\. [^\n]*\]$/;

/** What `writeBlock` wrote into a built-in tool's result. Unlike `readBlocks`, it keeps a block that paging cut short. */
export function resultBlocks(output: string): ResultBlock[] {
  const opening = /^<(([a-z_]+)(?:-[0-9a-f]{16})?)((?: [a-z]+="[^"<>]*")*)>\n/gm;
  const blocks: ResultBlock[] = [];
  for (let match = opening.exec(output); match; match = opening.exec(output)) {
    const [, name, tag = "", pairs = ""] = match;
    const end = output.indexOf(`\n</${name}>`, opening.lastIndex);
    const cut = end < 0;
    const attributes = new Map<string, string>();
    for (const [, key = "", value = ""] of pairs.matchAll(/ ([a-z]+)="([^"]*)"/g)) {
      attributes.set(
        key,
        value.replace(/&(\w+);/g, (whole, entity) => ENTITIES[entity] ?? whole),
      );
    }
    const text = cut ? output.slice(opening.lastIndex).replace(PAGE_FOOTER, "") : output.slice(opening.lastIndex, end);
    blocks.push({ tag, attributes, text, cut });
    opening.lastIndex = cut ? output.length : end;
  }
  return blocks;
}
