import { Problem } from "../../problem.ts";
import { PAGE_BYTES, type PagedFile, type Run } from "./page-cache.ts";

/** What one call may ask of a slow store. */
const MOST_READS = 2000;
const MOST_BYTES = 48 * 2 ** 20;

/** A gap of up to this many pages is read too, as a request costs more than its bytes. */
const WIDEST_GAP = 2;

export class TooManyReads extends Error {}

/** What one call has asked of a slow store so far. */
export interface Spending {
  reads: number;
  bytes: number;
}

/** Fetches missing pages side by side. Calls that miss the same page share one read. */
export class Fetcher {
  private readonly underWay = new WeakMap<PagedFile, Map<number, Promise<void>>>();

  async fetch(missing: readonly [PagedFile, Set<number>][], spent: Spending, signal: AbortSignal): Promise<void> {
    const waits = new Set<Promise<void>>();
    const runs = missing.flatMap(([file, numbers]) => {
      const fresh: number[] = [];
      for (const number of numbers) {
        const wait = this.underWay.get(file)?.get(number);
        if (wait) waits.add(wait);
        else fresh.push(number);
      }
      return runsOf(fresh).map((run) => ({ file, run }));
    });
    spent.reads += runs.length;
    for (const { run } of runs) spent.bytes += run.count * PAGE_BYTES;
    if (spent.reads > MOST_READS || spent.bytes > MOST_BYTES) {
      throw new TooManyReads(`over ${MOST_READS} reads or ${MOST_BYTES / 2 ** 20} MB`);
    }
    await Promise.all([...waits, ...runs.map(({ file, run }) => this.start(file, run, signal))]);
  }

  private start(file: PagedFile, run: Run, signal: AbortSignal): Promise<void> {
    const underWay = this.underWay.get(file) ?? new Map<number, Promise<void>>();
    this.underWay.set(file, underWay);
    const numbers = Array.from({ length: run.count }, (_, at) => run.first + at);
    const read = async (): Promise<void> => file.keep(run, await file.read(run, signal));
    const wait = read()
      .catch((cause: Error) =>
        Promise.reject(
          cause instanceof Problem ? cause : new Error(`${file.stored.location}: ${cause.message}`, { cause }),
        ),
      )
      .finally(() => {
        for (const number of numbers) underWay.delete(number);
      });
    for (const number of numbers) underWay.set(number, wait);
    return wait;
  }
}

function runsOf(numbers: number[]): Run[] {
  const runs: { first: number; count: number }[] = [];
  for (const number of numbers.sort((a, b) => a - b)) {
    const last = runs.at(-1);
    if (last && number <= last.first + last.count + WIDEST_GAP) last.count = number - last.first + 1;
    else runs.push({ first: number, count: 1 });
  }
  return runs;
}
