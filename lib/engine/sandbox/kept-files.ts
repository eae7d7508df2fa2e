const MOST_PATH_BYTES = 1024;
const MOST_NAMED = 5;

/** Whether a file that a script left at this path can be opened by it later. */
export const isPlainName = (path: string) =>
  !/[\p{Cc}\p{Cs}\\]/u.test(path) && Buffer.byteLength(path) <= MOST_PATH_BYTES;

export function leftOutProblems(paths: string[]): string[] {
  if (paths.length === 0) return [];
  const named = paths
    .toSorted()
    .slice(0, MOST_NAMED)
    .map((path) => JSON.stringify(path.slice(0, 100)));
  const more = paths.length > MOST_NAMED ? " and more" : "";
  return [`Only regular files with plain names are kept, which leaves out ${named.join(", ")}${more}.`];
}
