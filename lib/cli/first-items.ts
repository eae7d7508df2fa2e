import { InvalidArgumentError } from "commander";
import { allPages } from "./all-pages";

export function parseLimit(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("It must be a whole number above 0.");
  return Number(text);
}

/** Reads pages until it has `limit` items, and says whether there are more. */
export async function firstItems<Item>(
  limit: number,
  pageSize: number,
  readPage: (page: { cursor?: string; limit: number }) => Promise<{ items: Item[]; nextCursor: string | null }>,
) {
  let left = limit;
  let more = false;
  const items = await allPages(async (cursor) => {
    const page = await readPage({ cursor, limit: Math.min(left, pageSize) });
    left -= page.items.length;
    more = page.nextCursor !== null;
    return left > 0 ? page : { ...page, nextCursor: null };
  });
  return { items, more };
}
