export async function time(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The processor time of this process, which other programs on a busy machine disturb far less than the clock. */
export async function processorTime(work: () => unknown): Promise<number> {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

export function percentile(samples: number[], share: number): number {
  return samples.toSorted((a, b) => a - b)[Math.min(samples.length - 1, Math.floor(samples.length * share))];
}

/** Takes turns between the cases, so that a slow moment of the machine hits all alike. A fifth more rounds warm up. */
export async function roundRobin(rounds: number, cases: Record<string, (round: number) => unknown>, measure = time) {
  const warmUp = Math.ceil(rounds / 5);
  const results = Object.entries(cases).map(([name, work]) => ({ name, work, samples: [] as number[] }));
  for (let round = 0; round < warmUp + rounds; round++) {
    for (const { work, samples } of results) {
      const taken = await measure(() => work(round));
      if (round >= warmUp) samples.push(taken);
    }
  }
  return results.map(({ name, samples }) => ({ name, p50: percentile(samples, 0.5), p95: percentile(samples, 0.95) }));
}

export const ms = (value: number) => `${value.toFixed(value < 100 ? 1 : 0)} ms`;

export function printTable(title: string, header: string[], rows: string[][]): void {
  const line = (cells: string[]) => `| ${cells.join(" | ")} |`;
  console.log([`\n### ${title}\n`, line(header), line(header.map(() => "---")), ...rows.map(line)].join("\n"));
}

export function printTimings(title: string, timings: Awaited<ReturnType<typeof roundRobin>>): void {
  printTable(
    title,
    ["Case", "p50", "p95"],
    timings.map(({ name, p50, p95 }) => [name, ms(p50), ms(p95)]),
  );
}
