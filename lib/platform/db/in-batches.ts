/** Prisma allows a query on SQLite 999 parameters. */
const SIZE = 900;

export function inBatches(values: string[], size = SIZE): string[][] {
  return Array.from({ length: Math.ceil(values.length / size) }, (_, index) =>
    values.slice(index * size, (index + 1) * size),
  );
}
