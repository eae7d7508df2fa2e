/** Prisma allows a query on SQLite 999 parameters. */
const SIZE = 900;

export function inBatches(values: string[]): string[][] {
  return Array.from({ length: Math.ceil(values.length / SIZE) }, (_, index) =>
    values.slice(index * SIZE, (index + 1) * SIZE),
  );
}
